"""Puzzle: find every target of a page's own key."""

from games.puzzle.rules import GAME

RULES = [GAME]
