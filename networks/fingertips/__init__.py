"""Trains the network of `vision/camera/hand_net.py`, on rendered hands alone."""
