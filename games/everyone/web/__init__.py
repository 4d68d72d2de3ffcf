"""Everyone finds in the browser."""
