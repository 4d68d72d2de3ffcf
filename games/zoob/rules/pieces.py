"""The five kinds of piece, and the box that holds them.

A piece is measured in its own units, with x to the right and y down.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from rules import Json

BALL, SOCKET, NOTCH = "ball", "socket", "notch"
MATES = {BALL: SOCKET, SOCKET: BALL, NOTCH: NOTCH}


@dataclass(frozen=True, slots=True)
class Port:
    """A ball, socket or notch of a piece.

    `facing` points away from the piece, in degrees clockwise from the x axis.
    """

    sort: str
    x: float
    y: float
    facing: float


@dataclass(frozen=True, slots=True)
class Kind:
    colour: str
    in_box: int
    ports: tuple[Port, ...]


KINDS = {
    "peg": Kind("green", 8, (Port(BALL, -1, 0, 180), Port(SOCKET, 1, 0, 0), Port(NOTCH, 0, 0, -90))),
    "triangle": Kind(
        "red",
        8,
        (
            Port(SOCKET, -1.25, 0, 150),
            Port(SOCKET, 1.25, 0, 30),
            Port(SOCKET, 0, -2.17, -90),
            Port(BALL, 0, 0, 90),
        ),
    ),
    "ring": Kind(
        "yellow",
        7,
        (Port(BALL, -1, 0, 180), Port(SOCKET, 0, -1, -90), Port(BALL, 1, 0, 0), Port(SOCKET, 0, 1, 90)),
    ),
    "arch": Kind("blue", 7, (Port(BALL, -2, 0, 103), Port(SOCKET, 2, 0, 77), Port(NOTCH, 0, -1.6, -90))),
    "bar": Kind("silver", 7, (Port(BALL, -2, 0, 180), Port(BALL, 2, 0, 0), Port(NOTCH, 0, 0, -90))),
}

Pile: TypeAlias = tuple[str, ...]
"""Loose pieces, by kind, in the order of `KINDS`: a hand, the box, or what a card lists."""

_ORDER = {kind: place for place, kind in enumerate(KINDS)}


def pile(kinds: Iterable[str]) -> Pile:
    return tuple(sorted(kinds, key=_ORDER.__getitem__))


@lru_cache(maxsize=4096)  # Bots repeat the same call many times a turn.
def without(pieces: Pile, others: Pile) -> Pile:
    """What is left once as many of `others` as are there have been taken out.

    >>> without(("peg", "peg", "ring"), ("peg", "bar"))
    ('peg', 'ring')
    """
    left = list(pieces)
    for kind in others:
        if kind in left:
            left.remove(kind)
    return tuple(left)


def counts(pieces: Pile) -> Json:
    return {kind: pieces.count(kind) for kind in KINDS}


def spoken(kind: str) -> str:
    return f"{KINDS[kind].colour} {kind}"


FULL_BOX = pile(name for name, kind in KINDS.items() for _ in range(kind.in_box))
