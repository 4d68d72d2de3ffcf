"""Draws the five kinds of loot, the rooms, and their furniture."""

from boards.art.emoji import emoji
from boards.art.figure import Figure, disc, join, line, oval, rect, shape, spread, tube
from boards.art.lettering import lettering
from boards.art.palette import (
    BLUE,
    BROWN,
    CREAM,
    GOLD,
    GREEN,
    ICE,
    INK,
    RED,
    SILVER,
    SKY,
    TAN,
    WHITE,
    WOOD,
    darker,
)

WIDTH, HEIGHT = 220, 146  # of a picture
FLOOR = 112
_CARDBOARD = "#d9a566"
_PAPER_SHADE = "#dcd8ee"


Staging = tuple[str, Figure]


def stage(caption: str, *parts: Figure) -> Staging:
    """Return a caption and its picture. The parts are drawn from back to front."""
    return caption, join(*parts)


def sock(size: float = 50) -> Figure:
    """Draw a sock that hangs from the origin."""
    outline = "M-9 0 L9 0 L9 33 Q9 42 1 46 L-13 52 C-24 55 -27 42 -19 38 L-9 32"
    stripes = (rect(-8.4, y, 16.8, 4.6, WHITE, 0, "none") for y in (9, 18.5))
    return join(
        shape(outline, "#e8382f"),
        *stripes,
        shape("M9 31 Q9 42 1 46 Q-3 33 9 31", WHITE),
        shape("M-13 52 C-24 55 -27 42 -19 38 Q-11 42 -13 52", WHITE),
        rect(-10, -2, 20, 6, WHITE, 2),
    ).scaled(size / 54)


def snack(size: float = 44) -> Figure:
    """Draw a slice of pizza, centred on the origin with its tip down."""
    return emoji("🍕", size).centred()


def ball(radius: float = 17) -> Figure:
    patches = (
        shape("M0 -20 C-15 -12 -15 12 0 20 C15 12 15 -12 0 -20", WHITE),
        shape("M0 -20 C-6 -10 -6 10 0 20 C6 10 6 -10 0 -20", "#1f6fe0"),
    )
    round_one = disc(0, 0, 20, "#1f6fe0")
    return Figure(round_one.svg + join(*patches).turned(32).svg, round_one.box).scaled(radius / 20)


def box(width: float = 70, height: float = 42, inside: Figure | None = None, label: str = "") -> Figure:
    """Draw an open box that stands on the origin. `inside` has its own origin on the rim."""
    half, flap = width / 2, min(width * 0.26, 20)
    side = shape(
        [
            (-half, -height),
            (-half - flap, -height - flap * 0.6),
            (-half - flap * 0.4, -height - flap),
            (-half + 8, -height - 9),
        ],
        "#eac48e",
    )
    arrows = line("M-4 0 L-4 -10 M-7 -7 L-4 -10 L-1 -7 M4 0 L4 -10 M1 -7 L4 -10 L7 -7 M-8 3 L8 3", BROWN, 1.5)
    return join(
        shape([(-half, -height), (-half + 8, -height - 9), (half - 8, -height - 9), (half, -height)], BROWN),
        side,
        side.flipped(),
        rect(-half, -height, width, height, _CARDBOARD, 1.5),
        rect(-5, -height + 0.7, 10, height * 0.3, CREAM, 0, "none"),
        lettering(label, width / 5.4, "#c0271f").at(0, -height * 0.22) if label else arrows.at(half - 14, -9),
        inside.at(0, -height) if inside else None,
    )


def roll(size: float = 40) -> Figure:
    """Draw a toilet roll that stands on the origin."""
    return join(
        shape("M15 -33 L27 -29 L27 4 L24 1 L21 3 L18 0 L10 -2", _PAPER_SHADE),
        shape("M-16 -34 L-16 -5 C-16 3 16 3 16 -5 L16 -34", WHITE),
        line("M-3 -25 L-3 0", darker(SILVER), 1.1, "3 2.5"),
        oval(0, -34, 16, 6.5, WHITE),
        oval(0, -34, 6, 2.6, WOOD),
    ).scaled(size / 41)


def streamer(path: str, width: float = 9) -> Figure:
    """Draw unrolled paper along a path."""
    return join(tube(path, WHITE, width), line(path, _PAPER_SHADE, width, "1 13"))


LOOT = {"sock": sock(), "snack": snack(), "ball": ball(), "box": box(44, 40), "toilet paper": roll()}


def _room(wall: str, floor: str, *decoration: Figure) -> Figure:
    return join(
        rect(0, 0, WIDTH, FLOOR, wall, 0, "none"),
        *decoration,
        rect(-2, FLOOR, WIDTH + 4, HEIGHT, floor),
        rect(-2, FLOOR - 6, WIDTH + 4, 6, WHITE),
    )


def _tiles(colour: str, top: int) -> Figure:
    across = " ".join(f"M0 {y} L{WIDTH} {y}" for y in range(top, FLOOR, 18))
    return line(across + " ".join(f" M{x} {top} L{x} {FLOOR}" for x in range(10, WIDTH, 20)), colour, 1.2)


BEDROOM = _room(
    "#e6dcf7",
    "#b8a2dc",
    *(disc(x + y % 44 / 2, y, 2.4, WHITE, "none") for x in range(8, WIDTH, 22) for y in range(11, FLOOR, 22)),
)
KITCHEN = _room("#d4f0e4", "#f2c9a0", _tiles(WHITE, 52))
HALL = _room(
    "#ffe0d2", "#c98f78", *(rect(x, 0, 10, FLOOR, "#ffeee4", 0, "none") for x in range(5, WIDTH, 25))
)
BATHROOM = _room("#9fdcec", "#5eb4cf", _tiles("#c8eef7", 4))
SKY_HIGH = join(
    rect(0, 0, WIDTH, HEIGHT, "#a8dcfa", 0, "none"),
    *(
        oval(x + dx, y + abs(dx) * 0.3, 15, 9, WHITE, "none")
        for x, y in ((34, 26), (186, 40))
        for dx in (-13, 0, 13)
    ),
)
GARDEN = join(
    SKY_HIGH,
    *(
        shape([(x - 7, FLOOR), (x - 7, 76), (x, 68), (x + 7, 76), (x + 7, FLOOR)], CREAM, TAN)
        for x in spread(0, WIDTH, 13)
    ),
    rect(-2, FLOOR - 4, WIDTH + 4, HEIGHT, "#6fbf5a"),
    *(
        line(f"M{x - 3} {y - 4} L{x} {y} L{x + 3} {y - 5}", GREEN, 1.4)
        for x, y in ((14, 126), (70, 140), (204, 122), (160, 141))
    ),
)


def table(width: float = 90, height: float = 44) -> Figure:
    half = width / 2
    legs = (rect(x - 3, -height, 6, height, WOOD, 1) for x in (10 - half, half - 10))
    checks = (
        rect(x - 4, -height + 0.7, 8, 10.6, RED, 0, "none") for x in spread(-half, half, round(width / 16))
    )
    return join(*legs, rect(-half, -height, width, 12, WHITE, 2), *checks)


def plate(width: float = 50) -> Figure:
    return join(oval(0, 0, width / 2, width / 7, WHITE), oval(0, 0, width / 3, width / 12, ICE, SILVER))


def nest(width: float = 70) -> Figure:
    half = width / 2
    twigs = (
        line(f"M{x - 11} {-13 + x % 5} L{x + 9} {-7 + x % 3}", BROWN, 1.4)
        for x in spread(8 - half, half - 8, 6)
    )
    return join(shape(f"M{-half} -19 Q0 -11 {half} -19 C{half} 6 {-half} 6 {-half} -19", WOOD), *twigs)


def window(broken: bool = False) -> Figure:
    hole = shape("M-13 -16 L-3 -9 L5 -20 L8 -7 L20 -6 L11 2 L17 15 L3 9 L-6 19 L-8 6 L-20 3 L-10 -4", INK)
    panes = line("M0 -24 L0 24 M-26 0 L26 0", WHITE, 3)
    return join(rect(-30, -28, 60, 56, WHITE, 3), rect(-26, -24, 52, 48, SKY), hole if broken else panes)


def frame(content: Figure) -> Figure:
    return join(rect(-31, -27, 62, 54, GOLD, 3), rect(-25, -21, 50, 42, BLUE), content)


def scattered(thing: Figure, *places: tuple[float, float, float]) -> Figure:
    """Draw a copy of `thing` at each (x, y, degrees)."""
    return join(*(thing.turned(degrees).at(x, y) for x, y, degrees in places))


def crumbs(colour: str, left: float, right: float, y: float) -> Figure:
    bits = spread(left, right, round((right - left) / 13))
    scrap = shape("M-3 -2 L3 -3 L2 2 L-2 3", colour)
    return scattered(scrap, *((x, y + x * 7 % 11 - 5, x * 31 % 90) for x in bits))
