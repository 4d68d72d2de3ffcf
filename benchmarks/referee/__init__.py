"""How well and how fast the webcam referee works, and the composite frames that show it."""
