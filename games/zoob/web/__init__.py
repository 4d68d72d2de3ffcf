"""ZOOB The Game in the browser."""
