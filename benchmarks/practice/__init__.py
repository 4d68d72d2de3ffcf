"""The trainer: simulated players, the daily board on other computers, and an invented history."""
