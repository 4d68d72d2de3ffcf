"""Pixels in, geometry out. Internal: the public API is `zoomin`."""
