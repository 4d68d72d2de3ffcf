"""Draws the ZOOMIES! deck for screen and paper, and reads it from a camera."""
