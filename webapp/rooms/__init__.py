"""Rooms: any game of the rules core, shared between devices, bots and referees."""
