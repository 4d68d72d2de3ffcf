"""Draws the board as SVG. The board's data is in steps, and a step is drawn 100 units long."""

from collections.abc import Sequence
from itertools import pairwise

from boards.art.emoji import definitions, emoji
from boards.art.figure import Figure, Point, disc, join, line, polar, rect, shape, star
from boards.art.lettering import lettering
from boards.grid import Box
from games.zoob.art.pieces import COLOURS, INK, draw_fitted, lone_piece
from games.zoob.rules.board import FINISH, PATHS, PAWNS, SIDES, Space
from games.zoob.rules.pieces import KINDS

STEP = 100
VIEW = Box(-565, -565, 565, 565)
RADIUS, START_RADIUS, FINISH_RADIUS = 52, 70, 92
PAWN_COLOURS = {"orange": "#ff9a3d", "teal": "#2fd0c0", "purple": "#b07cf5", "pink": "#ff8fc7"}
_GRASS, _LAWN, _SAND = "#a9dd8b", "#c4eaa6", "#fbe9bd"
_FILLS = {"free": "#ffffff", "take": "#ffd9ec", "swap": "#e5d4ff", "zoob": INK}
# The ponds within the four outer loops, and the lawns by the edges and between the spokes.
_IN_LOOPS, _BY_EDGES, _BY_SPOKES = "🦆🐸🐢🦢", "🌳🌲🌳🌲", "🌷🍄🌼🐞"


def draw_board(side: str) -> str:
    spaces = SIDES[side]
    places = [(space.x * STEP, space.y * STEP) for space in spaces]
    paths = [_smooth([places[number] for number in path]) for path in PATHS]
    drawing = join(
        rect(-560, -560, 1120, 1120, _GRASS, 60),
        disc(0, 0, 300, _LAWN, "none"),
        *(line(path, INK, 70) for path in paths),
        *(line(path, _SAND, 62) for path in paths),
        lettering(f"{side.replace('-', ' or ')} players", 25).at(0, 543),
        *(_scenery(quarter) for quarter in range(len(PAWNS))),
        *(draw_space(space).at(*place) for space, place in zip(spaces, places, strict=True)),
    ).svg
    return (
        '<g stroke-width="4" stroke-linecap="round" stroke-linejoin="round">'
        f"<defs>{definitions(drawing)}</defs>{drawing}</g>"
    )


def draw_space(space: Space) -> Figure:
    kind = space.kind
    if kind == FINISH:
        return _finish()
    if space.pawn is not None:
        colour = PAWN_COLOURS[PAWNS[space.pawn]]
        return join(
            disc(0, 0, START_RADIUS, colour),
            disc(0, 0, START_RADIUS - 11, "none", "#fff"),
            _word("START", 32, 11),
        )
    if kind in KINDS:
        colour, tint = COLOURS[KINDS[kind].colour]
        reach = {"bar": 38, "peg": 33, "arch": 40}.get(kind, 36)
        frame = Box(-reach, -reach - 7 * (kind == "triangle"), reach, reach - 7 * (kind == "triangle"))
        piece = draw_fitted(lone_piece(kind, -45 if kind in ("bar", "peg") else 0), frame)
        return join(disc(0, 0, RADIUS, colour), disc(0, 0, RADIUS - 8, tint, "none"), Figure(piece, frame))
    label = _word(kind.upper(), 27, 27, "#fff" if kind == "zoob" else INK)
    return join(disc(0, 0, RADIUS, _FILLS[kind]), _sign(kind).at(0, -19), label)


def _sign(kind: str) -> Figure:
    if kind == "free":
        return star(0, 0, 25, COLOURS["yellow"][0])
    if kind == "take":
        return emoji("✋", 44).centred()
    if kind == "zoob":
        shield = shape(
            "M0 -22Q10 -15 19 -15Q21 10 0 21Q-21 10 -19 -15Q-10 -15 0 -22", PAWN_COLOURS["teal"], "#fff"
        )
        return join(shield, line("M-8 -1L-2 6L9 -7", INK, 4))
    arrow = line("M-18 -9L18 -9M9 -17L18 -9L9 -1", INK, 5)
    return join(arrow, arrow.turned(180))


def _finish() -> Figure:
    squares = 20
    rim = [
        shape([polar(radius, (number + along) * 360 / squares) for radius, along in _RIM_SQUARE], INK, "none")
        for number in range(0, squares, 2)
    ]
    return join(
        disc(0, 0, FINISH_RADIUS, "#fff"),
        *rim,
        disc(0, 0, FINISH_RADIUS - 16, COLOURS["yellow"][0]),
        emoji("🏆", 52).centred().at(0, -34),
        _word("FINISH", 38, 30),
    )


_RIM_SQUARE = ((FINISH_RADIUS, 0), (FINISH_RADIUS, 1), (FINISH_RADIUS - 16, 1), (FINISH_RADIUS - 16, 0))


def _word(text: str, size: float, baseline: float, colour: str = INK) -> Figure:
    return lettering(text, size, colour).at(0, baseline)


def _scenery(quarter: int) -> Figure:
    pond = shape("M-62 5Q-66 -48 -5 -50Q62 -58 64 -2Q68 50 4 52Q-58 58 -62 5", "#9ad8f7", "#5fb6e0")
    return join(
        join(pond, emoji(_IN_LOOPS[quarter], 62).centred()).at(*polar(465, 90 * quarter + 45)),
        emoji(_BY_EDGES[quarter], 72).centred().at(*polar(478, 90 * quarter)),
        emoji(_BY_SPOKES[quarter], 58).centred().at(*polar(205, 90 * quarter)),
    )


def _smooth(points: Sequence[Point]) -> str:
    """Return the SVG path of a Catmull-Rom curve through the points."""
    at = [complex(*point) for point in (points[0], *points, points[-1])]
    data = f"M{at[0].real:.1f} {at[0].imag:.1f}"
    for number, (start, end) in enumerate(pairwise(at[1:-1])):
        controls = (start + (end - at[number]) / 6, end - (at[number + 3] - start) / 6, end)
        data += "C" + " ".join(f"{each.real:.1f} {each.imag:.1f}" for each in controls)
    return data
