"""The 24 Creation Cards."""

from dataclasses import dataclass

from games.zoob.rules.builds import Build, Piece
from games.zoob.rules.creations import CREATIONS
from games.zoob.rules.pieces import KINDS, Pile, counts, pile
from rules import Json

WILD = {
    "wild-1": {"peg": 1, "triangle": 2, "ring": 3, "arch": 2, "bar": 1},
    "wild-2": {"peg": 1, "triangle": 1, "ring": 2, "arch": 3, "bar": 2},
}


@dataclass(frozen=True, slots=True)
class Card:
    """A Creation Card. A Wild card has no `creation`."""

    id: str
    name: str
    pieces: Pile
    creation: Build | None = None

    @classmethod
    def of(cls, card_id: str, creation: Build) -> "Card":
        return cls(card_id, creation.name, creation.pile, creation)

    def to_json(self) -> Json:
        creation = self.creation and self.creation.to_json()
        return {"id": self.id, "name": self.name, "counts": counts(self.pieces), "creation": creation}


def _piece(text: str) -> Piece:
    kind, x, y, angle, *flipped = text.split()
    return Piece(kind, float(x), float(y), float(angle), bool(flipped))


def _creation_card(name: str, text: str) -> Card:
    pieces = tuple(_piece(each) for each in text.split(","))
    return Card.of(name.lower().replace(" ", "-"), Build.joined_where_touching(pieces, name))


def _wild_card(card_id: str, listed: dict[str, int]) -> Card:
    return Card(card_id, "Wild", pile(kind for kind in KINDS for _ in range(listed[kind])))


CREATION_CARDS = {card.id: card for card in (_creation_card(*each) for each in CREATIONS.items())}
CARDS = CREATION_CARDS | {card_id: _wild_card(card_id, listed) for card_id, listed in WILD.items()}
