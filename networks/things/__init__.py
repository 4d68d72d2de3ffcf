"""Trains the network of `boards.from_picture.network` on collages whose every thing is known."""
