"""Zones, cards and packs: making, storing and printing boards. Internal."""
