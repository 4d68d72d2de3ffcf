"""A build: placed pieces, and the joints between their ports.

As JSON it is `{name, pieces: [{kind, x, y, angle, flipped}], joints: [[[piece, port], [piece, port]]]}`.
"""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from games.zoob.rules.pieces import FULL_BOX, KINDS, MATES, Pile, pile, spoken, without
from rules import Fields, Json
from rules.errors import BadAction

MAX_PIECES = len(FULL_BOX)
MAX_JOINTS = sum(len(KINDS[kind].ports) for kind in FULL_BOX) // 2
MAX_DISTANCE = 1000
MAX_NAME = 30
TOUCHING = 0.15  # two ports this close are drawn as one joint


@dataclass(frozen=True, slots=True)
class Piece:
    """A placed piece: mirrored top to bottom if `flipped`, turned `angle` degrees clockwise, then moved to x,
    y.
    """

    kind: str
    x: float = 0
    y: float = 0
    angle: float = 0
    flipped: bool = False

    def to_json(self) -> Json:
        return {"kind": self.kind, "x": self.x, "y": self.y, "angle": self.angle, "flipped": self.flipped}

    def place_of(self, port: int) -> tuple[float, float]:
        own = KINDS[self.kind].ports[port]
        x, y = own.x, -own.y if self.flipped else own.y
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return self.x + x * cos - y * sin, self.y + x * sin + y * cos


class End(NamedTuple):
    """One side of a joint: a piece of the build, and a port of that piece, by their numbers."""

    piece: int
    port: int


Joint = tuple[End, End]


@dataclass(frozen=True, slots=True)
class Build:
    pieces: tuple[Piece, ...] = ()
    joints: tuple[Joint, ...] = ()
    name: str = ""

    @classmethod
    def joined_where_touching(cls, pieces: tuple[Piece, ...], name: str) -> "Build":
        loose = cls(pieces)
        ends = [
            End(number, port)
            for number, piece in enumerate(pieces)
            for port in range(len(KINDS[piece.kind].ports))
        ]
        places = {end: loose.place_of(end) for end in ends}
        joints = ((a, b) for a, b in combinations(ends, 2) if math.dist(places[a], places[b]) < TOUCHING)
        return cls(pieces, tuple(joints), name)

    @property
    def pile(self) -> Pile:
        return pile(piece.kind for piece in self.pieces)

    def sort_of(self, end: End) -> str:
        return KINDS[self.pieces[end.piece].kind].ports[end.port].sort

    def place_of(self, end: End) -> tuple[float, float]:
        return self.pieces[end.piece].place_of(end.port)

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "pieces": [piece.to_json() for piece in self.pieces],
            "joints": [[list(a), list(b)] for a, b in self.joints],
        }


@dataclass(frozen=True, slots=True)
class Differences:
    """How a build differs from its card, by joint number: the build's `wrong` joints and the card's `missing`
    ones.
    """

    wrong: tuple[int, ...] = ()
    missing: tuple[int, ...] = ()

    @classmethod
    def read(cls, fields: Fields) -> "Differences":
        wrong, missing = (
            fields.per_seat(name, len(fields.items(name, MAX_JOINTS)), 0, MAX_JOINTS - 1)
            for name in ("wrong", "missing")
        )
        return cls(wrong, missing)

    def to_json(self) -> Json:
        return {"wrong": list(self.wrong), "missing": list(self.missing)}


def read_build(value: object, held: Pile = FULL_BOX) -> Build:
    """Validate and return a build, which may use only the pieces `held`. Raises `BadAction`."""
    fields = Fields(value, "the build", BadAction, ["name", "pieces", "joints"])
    pieces = tuple(_read_piece(each) for each in fields.items("pieces", MAX_PIECES))
    if lacking := without(pile(piece.kind for piece in pieces), held):
        raise BadAction(f"The build uses a {spoken(lacking[0])} that you do not hold.")
    joints = tuple(_read_joint(each, pieces) for each in fields.items("joints", MAX_JOINTS))
    build = Build(pieces, joints, read_name(fields))
    used: set[End] = set()
    for a, b in joints:
        if a.piece == b.piece:
            raise BadAction("A piece cannot be joined to itself.")
        if MATES[build.sort_of(a)] != build.sort_of(b):
            raise BadAction(f"A {build.sort_of(a)} does not snap to a {build.sort_of(b)}.")
        for end in (a, b):
            if end in used:
                raise BadAction(
                    f"A {build.sort_of(end)} of a {spoken(pieces[end.piece].kind)} is used twice."
                )
            used.add(end)
    return build


def read_name(fields: Fields) -> str:
    """Read the field `name`, which may be empty."""
    return fields.text("name", MAX_NAME).strip() if fields.raw("name", "") != "" else ""


def _read_piece(value: object) -> Piece:
    fields = Fields(value, "a piece", BadAction, ["kind", "x", "y", "angle", "flipped"])
    return Piece(
        fields.choice("kind", KINDS),
        fields.number("x", -MAX_DISTANCE, MAX_DISTANCE, 0),
        fields.number("y", -MAX_DISTANCE, MAX_DISTANCE, 0),
        fields.number("angle", -360, 360, 0),
        fields.flag("flipped", False),
    )


def _read_joint(value: object, pieces: tuple[Piece, ...]) -> Joint:
    def end(piece: object, port: object) -> End:
        fields = Fields({"piece": piece, "port": port}, "a joint", BadAction, ["piece", "port"])
        number = fields.integer("piece", 0, len(pieces) - 1)
        return End(number, fields.integer("port", 0, len(KINDS[pieces[number].kind].ports) - 1))

    match value:
        case [[piece, port], [other_piece, other_port]]:
            return end(piece, port), end(other_piece, other_port)
    raise BadAction("A joint must be two ends, each a piece's number and a port's number.")
