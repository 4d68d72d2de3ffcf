"""ZOOMIES! in the browser."""
