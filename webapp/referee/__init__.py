"""The webcam referee of a room: frames come in, and verdicts go to the game."""
