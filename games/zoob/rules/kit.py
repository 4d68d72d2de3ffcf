"""The pieces, board and cards as plain data, for code that draws them."""

from dataclasses import asdict

from games.zoob.rules import board
from games.zoob.rules.cards import CARDS
from games.zoob.rules.pieces import KINDS
from rules import Json


def kit() -> Json:
    return {
        "kinds": {name: asdict(kind) for name, kind in KINDS.items()},
        "pawns": list(board.PAWNS),
        "paths": [list(path) for path in board.PATHS],
        "sides": {side: [asdict(space) for space in spaces] for side, spaces in board.SIDES.items()},
        "cards": [card.to_json() for card in CARDS.values()],
    }
