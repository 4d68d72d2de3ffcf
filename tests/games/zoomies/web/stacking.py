"""A known order of cards for the rooms of one test."""

from games.zoomies.web.game import Zoomies
from tests.games.zoomies.rules.table import ids


def stack_the_deck(monkeypatch, names):
    options = Zoomies.options
    monkeypatch.setattr(Zoomies, "options", lambda game, room: options(game, room) | {"top": ids(names)})
