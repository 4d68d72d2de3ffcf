"""A known order of cards for the rooms of one test."""

from tests.games.zoomies.table import ids
from webapp.zoomies.game import Zoomies


def stack_the_deck(monkeypatch, names):
    options = Zoomies.options
    monkeypatch.setattr(Zoomies, "options", lambda game, room: options(game, room) | {"top": ids(names)})
