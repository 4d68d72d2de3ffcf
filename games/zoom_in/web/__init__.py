"""Zoom-in! in the browser."""
