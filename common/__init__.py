"""What every other package shares: the error for bad input, and the JSON validator."""
