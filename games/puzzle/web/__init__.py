"""A puzzle in the browser."""
