"""Trees, weeds and stones."""

from random import Random

from boards.art import cast
from boards.art.emoji import any_emoji, emoji
from boards.art.figure import Figure, disc, join, line, oval, polar, rect, shape, spread, tube
from boards.art.palette import (
    BOLD,
    BRIGHT,
    BROWN,
    CREAM,
    GREEN,
    LIME,
    PINE,
    PINK,
    RED,
    TEAL,
    WHITE,
    WOOD,
    darker,
    lighter,
)

flower = any_emoji(cast.FLOWERS, 20, 30)
bug = any_emoji(cast.BUGS, 19, 29)


def puff(rng: Random, across: float, down: float, fill: str, edge: str, lobes: int = 9) -> Figure:
    """Draw a lumpy oval round the origin, for a treetop, a bush or a cloud."""
    turn = rng.uniform(0, 40)

    def point(step: float, reach: float) -> str:
        x, y = polar(reach, turn + step * 360 / lobes)
        return f"{x * across} {y * down}"

    arcs = (f"Q{point(i + 0.5, rng.uniform(1.12, 1.28))} {point(i + 1, 0.85)}" for i in range(lobes))
    return shape(f"M{point(0, 0.85)} " + " ".join(arcs), fill, edge)


def leafy_tree(rng: Random) -> Figure:
    colour = rng.choice((GREEN, GREEN, "#7db83a", "#7db83a", "#48a45a", LIME, "#f0a63a", PINK))
    fruit = rng.choice((None, None, RED, "#ffc93c")) if colour != PINK else WHITE
    spots = [polar(rng.uniform(12, 24), 60 * i + rng.uniform(0, 30)) for i in range(6)]
    crown = join(
        puff(rng, 36, 32, colour, darker(colour, 0.7)),
        puff(rng, 22, 17, lighter(colour, 0.18), "none", 7).at(-6, -8),
        *(disc(x, y, 3.2, fruit, darker(fruit, 0.6)) for x, y in spots if fruit),
    )
    return join(shape("M-7 0 Q-3 -14 -4 -34 L4 -34 Q3 -14 7 0", WOOD), crown.at(0, -54)).scaled(
        rng.uniform(0.8, 1.25)
    )


def fir(rng: Random, snowy: bool = False) -> Figure:
    colour = rng.choice((PINE, "#3c9158", "#2c7062"))
    parts = [rect(-4, -14, 8, 14, BROWN)]
    for half, base in ((29, -12), (23, -33), (16, -53)):
        tip = base - 34
        parts.append(
            shape(
                f"M{-half} {base} Q{-half / 3} {base - 14} 0 {tip} "
                f"Q{half / 3} {base - 14} {half} {base} Q0 {base + 7} {-half} {base}",
                colour,
                darker(colour, 0.7),
            )
        )
        hem = f"M{3 - half} {base - 1} Q0 {base + 5} {half - 3} {base - 1}"
        parts.append(line(hem, WHITE, 4.5) if snowy else line(hem, lighter(colour, 0.2), 2))
    return join(*parts).scaled(rng.uniform(0.75, 1.3))


def snowy_fir(rng: Random) -> Figure:
    return fir(rng, snowy=True)


def palm(rng: Random) -> Figure:
    lean, colour = rng.uniform(-16, 16), rng.choice((GREEN, "#48a45a", "#7db83a"))
    frond = shape("M0 0 Q22 -22 46 4 Q34 -3 30 1 Q24 -6 19 -1 Q10 -4 0 0", colour, darker(colour, 0.7))
    side = join(*(frond.turned(turn) for turn in (-52, 32, -8)))
    crown = join(side, side.flipped(), disc(-4, 4, 4.5, BROWN), disc(5, 5, 4.5, BROWN))
    trunk = f"M0 -3 Q{-lean / 2} -40 {lean} -76"
    return join(tube(trunk, "#c89555", 8), line(trunk, WOOD, 8, "2 8"), crown.at(lean, -78)).scaled(
        rng.uniform(0.85, 1.25)
    )


def bush(rng: Random) -> Figure:
    colour, bloom = rng.choice((GREEN, "#7db83a", "#48a45a")), rng.choice((WHITE, PINK, RED, "#ffe14a"))
    blooms = (disc(x, rng.uniform(-18, -6), 2.2, bloom, "none") for x in spread(-15, 15, 4))
    return join(puff(rng, 20, 13, colour, darker(colour, 0.7), 8).at(0, -11), *blooms).scaled(
        rng.uniform(0.75, 1.2)
    )


def toadstool(rng: Random) -> Figure:
    return emoji("🍄", rng.uniform(18, 30))


def giant_toadstool(rng: Random) -> Figure:
    cap = shape("M-32 -40 C-30 -76 30 -76 32 -40 Q0 -32 -32 -40", rng.choice(BOLD))
    spots = (oval(x, y, 5, 3.6, CREAM, "none") for x, y in ((-17, -47), (-3, -58), (15, -49), (0, -44)))
    return join(shape("M-9 0 Q-4 -20 -6 -40 L6 -40 Q5 -20 10 0", CREAM), cap, *spots).scaled(
        rng.uniform(0.6, 1.25)
    )


def crystal(rng: Random) -> Figure:
    colour = rng.choice(BRIGHT)
    prism = join(
        shape("M-5 0 L-7 -26 L0 -36 L7 -26 L5 0", colour),
        shape("M0 -1 L0 -34 L6 -26 L4 -1", lighter(colour, 0.5), "none"),
    )
    cluster = join(prism.scaled(0.7).turned(-32).at(-4, 0), prism.scaled(0.8).turned(28).at(4, 0), prism)
    return cluster.scaled(rng.uniform(0.55, 1.15))


def seaweed(rng: Random) -> Figure:
    colour, parts = rng.choice((GREEN, TEAL, "#7db83a", PINE)), []
    for x in (-9, 9, 0):
        tall, sway = rng.uniform(45, 105), rng.choice((-15, 15))
        up = f"C{x + sway - 8} {-tall / 3} {x - sway - 8} {-tall * 0.6} {x * 2} {-tall}"
        down = f"C{x - sway + 8} {-tall * 0.6} {x + sway + 8} {-tall / 3} {x + 3} 0"
        parts.append(
            shape(f"M{x - 3} 0 {up} {down}", lighter(colour, rng.uniform(0, 0.25)), darker(colour, 0.6))
        )
    return join(*parts)


def coral(rng: Random) -> Figure:
    colour = rng.choice((RED, PINK, "#f79333", "#b783e0", "#ffd84a", "#e65c93"))
    if rng.random() < 0.6:
        return emoji("🪸", rng.uniform(34, 70), (RED, colour)).named("")
    pipes = (
        join(rect(x - 5, -tall, 10, tall, colour, 4), oval(x, 3 - tall, 3.4, 2, darker(colour, 0.5), "none"))
        for x, tall in ((-9, rng.uniform(18, 30)), (9, rng.uniform(20, 34)), (0, rng.uniform(30, 46)))
    )
    return join(*pipes)


def stone(rng: Random, colour: str = "#b9b6bd") -> Figure:
    rock = shape("M-15 0 L-12 -11 L-2 -17 L10 -13 L16 0", colour, darker(colour, 0.7))
    return join(rock, shape("M-2 -16 L9.5 -12.5 L15 -1 L4 -1", darker(colour), "none")).scaled(
        rng.uniform(0.6, 1.2)
    )
