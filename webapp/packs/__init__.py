"""Serves boards and cards to players: pictures and zones, but never a card's place."""
