"""The trainer: simulated players, and the progress page under a long history."""
