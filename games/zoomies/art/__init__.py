"""The ZOOMIES! deck: one artwork for screen and paper, and reading it back from a camera."""
