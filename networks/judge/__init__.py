"""Trains the matcher's judge on pairs that are rendered from openly licensed material."""
