"""The rules core and the games on it. Standard library only. Internal."""
