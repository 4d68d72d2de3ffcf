"""Invents a bot's build for a Wild card."""

import cmath
import math
from functools import cache

from games.zoob.rules.builds import Build, End, Joint, Piece
from games.zoob.rules.pieces import KINDS, MATES, NOTCH, Pile

NAME = "Space Bug"


@cache
def invention(pieces: Pile) -> Build:
    """Join all the pieces into one build.

    It starts with the piece that has most ports, and puts each next one on the oldest free port that fits.
    """
    first, *rest = sorted(pieces, key=lambda kind: -len(KINDS[kind].ports))
    placed = [Piece(first)]
    joints: list[Joint] = []
    for kind in rest:
        used = {end for joint in joints for end in joint}
        target, port = next(
            (End(number, theirs), ours)
            for number, piece in enumerate(placed)
            for theirs, their_port in enumerate(KINDS[piece.kind].ports)
            for ours, our_port in enumerate(KINDS[kind].ports)
            if (number, theirs) not in used and MATES[their_port.sort] == our_port.sort != NOTCH
        )
        joints.append((target, End(len(placed), port)))
        placed.append(_pointing_away(kind, port, placed[target.piece], target.port))
    return Build(tuple(placed), tuple(joints), NAME)


def _pointing_away(kind: str, port: int, holder: Piece, holders_port: int) -> Piece:
    own = KINDS[kind].ports[port]
    angle = (holder.angle + KINDS[holder.kind].ports[holders_port].facing + 180 - own.facing) % 360
    place = complex(*holder.place_of(holders_port)) - complex(own.x, own.y) * cmath.rect(
        1, math.radians(angle)
    )
    return Piece(kind, round(place.real, 2), round(place.imag, 2), angle)
