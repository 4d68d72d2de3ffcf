"""Rooms, in which devices, bots and referees play any game of the rules core together."""
