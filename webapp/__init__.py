"""The Flask app. Internal, but for its documented routes."""
