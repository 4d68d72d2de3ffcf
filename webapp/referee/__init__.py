"""The webcam referee: it judges a room's camera frames, and sends the verdicts to the game."""
