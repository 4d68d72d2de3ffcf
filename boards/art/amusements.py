"""Structures for a fair, a playground or a beach."""

from random import Random

from boards.art.animals import Animals
from boards.art.buildings import awning, door
from boards.art.emoji import emoji
from boards.art.figure import Figure, disc, join, line, oval, polar, rect, shape, spread, star, tube
from boards.art.hats import ANY_HAT
from boards.art.landmarks import pennant
from boards.art.palette import (
    BOLD,
    BRIGHT,
    CREAM,
    GOLD,
    RED,
    SILVER,
    SLATE,
    TAN,
    WHITE,
    WOOD,
    YELLOW,
    darker,
)
from boards.art.people import BUST, head


def _striped_cone(half: float, base: float, tip: float, colour: str) -> Figure:
    step = half / 7
    gores = (
        shape(
            f"M0 {tip} Q{(x - step) * 0.4} {(base * 2 + tip) / 3} {x - step} {base} "
            f"Q{x} {base + 14} {x + step} {base} Q{(x + step) * 0.4} {(base * 2 + tip) / 3} 0 {tip}",
            CREAM if i % 2 else colour,
        )
        for i, x in enumerate(spread(-half, half, 7))
    )
    return join(pennant(0, tip, YELLOW), *gores)


def ferris_wheel(rng: Random) -> Figure:
    colour, turn = rng.choice(BOLD), rng.uniform(0, 45)
    rim = [polar(92, turn + 45 * i) for i in range(8)]
    circle = [polar(92, 7.5 * i) for i in range(49)]
    cars = (
        join(
            head(rng, ANY_HAT if i % 2 else (), 25).at(0, -3),
            shape("M-18 6 L18 6 Q17 23 0 23 Q-17 23 -18 6", paint),
        ).at(*spot)
        for i, (spot, paint) in enumerate(zip(rim, rng.sample(BRIGHT, 8), strict=True))
    )
    wheel = join(
        *(tube([(0, 0), spot], WHITE, 2) for spot in rim),
        tube(circle, colour, 5),
        line(circle, YELLOW, 2.4, "2.4 9"),
        disc(0, 0, 52, "none", colour),
    )
    stand = join(
        tube("M-52 124 L0 0 L52 124", darker(colour), 7), disc(0, 0, 13, YELLOW), star(0, 0, 9, RED, "none")
    )
    return join(wheel, stand, *cars, rect(-68, 122, 136, 10, SILVER, 3)).at(0, -132)


def big_top(rng: Random) -> Figure:
    colour = rng.choice(BOLD)
    wall = (rect(x - 9, -62, 18, 62, CREAM if i % 2 else colour) for i, x in enumerate(spread(-81, 81, 9)))
    star_turn = Animals("🐘🦭🦒🐧🦛", 1)(rng)
    return join(
        *wall,
        shape("M-40 0 Q-14 -24 0 -60 Q14 -24 40 0", SLATE),
        _striped_cone(92, -64, -135, colour),
        star_turn.scaled(46 / star_turn.height),
    )


def carousel(rng: Random) -> Figure:
    colour = rng.choice(BOLD)
    mounts = (
        join(tube([(x, -12), (x, -84)], GOLD, 2), emoji(kind, 42).at(x, rng.uniform(-32, -18)))
        for x, kind in zip((-46, 0, 46), rng.sample("🐎🦓🐖🐅🦢🐬🦒🐓", 3), strict=True)
    )
    floor = join(oval(0, -9, 76, 11, colour), oval(0, -15, 76, 11, CREAM))
    return join(floor, rect(-12, -84, 24, 68, "#ffe9f0"), *mounts, _striped_cone(80, -86, -128, colour))


def bandstand(rng: Random) -> Figure:
    """Draw an empty stage, whose floor is 22 units above the ground."""
    colour = rng.choice(BOLD)
    stars = (star(rng.uniform(-105, 105), rng.uniform(-92, -50), 5, YELLOW, "none") for _ in range(12))
    curtain = shape("M-122 -112 L-88 -112 Q-94 -64 -114 -54 L-108 -26 L-122 -26", colour)
    return join(
        rect(-122, -112, 244, 88, "#40407a"),
        *stars,
        curtain,
        curtain.flipped(),
        rect(-130, -26, 260, 26, TAN, 3),
        awning(134, -130, colour, 18),
    )


def sandcastle(rng: Random) -> Figure:
    sand = "#ecc474"
    towers = (
        join(
            shape([(x - 11, 0), (x - 8, -tall), (x + 8, -tall), (x + 11, 0)], sand),
            *(rect(x + dx - 2.5, -tall - 4, 5, 5, sand) for dx in (-6, 0, 6)),
        )
        for x, tall in ((-19, 22), (19, 22), (0, 36))
    )
    return join(pennant(0, -36, rng.choice(BOLD)), *towers, door(0, WOOD, 15)).named(
        "sandcastle", "sandcastle"
    )


def parasol(rng: Random) -> Figure:
    colour = rng.choice(BOLD)
    panels = (
        shape(f"M{-half} -54 Q{-half * 0.8} -80 0 -80 Q{half * 0.8} -80 {half} -54 Q0 -58 {-half} -54", paint)
        for half, paint in ((40, colour), (25, WHITE), (9, colour))
    )
    return join(tube("M0 0 L0 -58", WHITE, 1.8), *panels).turned(rng.uniform(-14, 14))


def trampoline(rng: Random) -> Figure:
    jumper = Animals("🐖🐄🐑🐘🐧🐊🐢", scale=0.8)(rng)
    bed = join(
        tube("M-30 -12 L-32 0 M30 -12 L32 0", SILVER, 2),
        oval(0, -14, 40, 10, rng.choice(BOLD)),
        oval(0, -14, 31, 6, SLATE),
    )
    flying = jumper.centred().turned(rng.uniform(120, 240)).at(0, -62)
    return join(bed, line("M-10 -24 L-12 -32 M0 -24 L0 -33 M10 -24 L12 -32"), flying)


def seesaw(rng: Random) -> Figure:
    heavy, light = Animals("🐘🦛🐄🦏", scale=0.62)(rng), BUST(rng)
    plank = join(
        heavy.flipped().at(-34, -3), light.scaled(0.8).at(42, -2), rect(-58, -3, 116, 5, rng.choice(BOLD), 2)
    )
    return join(shape("M-11 0 L0 -17 L11 0", SILVER), plank.turned(-14).at(0, -17)).named(
        f"{heavy.name} on a seesaw", "seesaw"
    )
