"""The Flask app. Only its documented routes are public."""
