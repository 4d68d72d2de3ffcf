"""Trains the small networks that zoomin ships. It is not in the wheel."""
