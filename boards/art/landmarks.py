"""Large landmarks, such as a castle or a windmill."""

from random import Random

from boards.art.animals import Animals
from boards.art.buildings import door, window
from boards.art.emoji import emoji
from boards.art.figure import Figure, disc, join, line, oval, polar, rect, shape, spread, tube
from boards.art.hats import ROYAL_HATS
from boards.art.palette import (
    BOLD,
    BRIGHT,
    BROWN,
    CREAM,
    GOLD,
    ICE,
    ORANGE,
    RED,
    SILVER,
    SKY,
    SLATE,
    WATER,
    WHITE,
    WOOD,
    YELLOW,
    darker,
)
from boards.art.people import People, head


def pennant(x: float, y: float, colour: str) -> Figure:
    return join(line([(x, y), (x, y - 22)]), shape([(x, y - 22), (x + 19, y - 17), (x, y - 11)], colour))


def castle(rng: Random, stone: str = "#e4dcd2") -> Figure:
    roof = rng.choice(BOLD)

    def tower(x: float, half: float, tall: float) -> Figure:
        return join(
            rect(x - half, -tall, 2 * half, tall, stone),
            rect(x + half * 0.5, 1 - tall, half * 0.5 - 1, tall - 2, darker(stone, 0.1), 0, "none"),
            pennant(x, -tall - 44, rng.choice(BRIGHT)),
            shape([(x - half - 7, -tall), (x, -tall - 46), (x + half + 7, -tall)], roof),
            door(x, SLATE, 36).at(0, 44 - tall),
            head(rng, size=22).at(x, 32 - tall),
        )

    guards = (head(rng, ROYAL_HATS, 25).at(x, -86) for x in (-50, 50))
    merlons = (rect(x - 6, -78, 12, 12, stone) for x in spread(-84, 84, 8))
    bricks = (
        rect(rng.uniform(-76, 62), rng.uniform(-60, -10), 13, 6, darker(stone, 0.12), 1, "none")
        for _ in range(14)
    )
    gate = join(door(0, BROWN, 56), line("M-9 -2 L-9 -48 M0 -2 L0 -52 M9 -2 L9 -48", WOOD))
    return join(
        tower(0, 29, 140),
        *guards,
        *merlons,
        rect(-88, -68, 176, 68, stone),
        *bricks,
        gate,
        tower(-102, 22, 108),
        tower(102, 22, 108),
    )


def barn(rng: Random) -> Figure:
    planks = (line([(x, -2), (x, -64)], darker(RED, 0.2), 1) for x in spread(-62, 62, 10))
    return join(
        shape("M-64 0 L-64 -66 L-42 -104 L0 -122 L42 -104 L64 -66 L64 0", RED),
        *planks,
        tube("M-70 -60 L-44 -105 L0 -124 L44 -105 L70 -60", WHITE, 6),
        rect(-32, -54, 64, 54, BROWN),
        head(rng, size=32, who=rng.choice("🐮🐷🐴")).at(-15, -28),
        rect(0, -54, 32, 54, RED),
        line("M2 -52 L30 -2 L2 -2 L30 -52 L2 -52 L2 -2 M30 -2 L30 -52", WHITE, 2.6),
        window(rng, 0, -84, GOLD),
        emoji("🐓", 30).at(0, -127),
    )


def windmill(rng: Random) -> Figure:
    sail = join(
        tube("M0 0 L0 -70", WOOD, 2.4),
        rect(2, -70, 17, 52, CREAM),
        line("M3 -57 L18 -57 M3 -44 L18 -44 M3 -31 L18 -31", WOOD, 1),
    )
    turn = rng.uniform(20, 70)
    sails = join(*(sail.turned(turn + 90 * i) for i in range(4)), disc(0, 0, 5, RED))
    body = join(shape("M-34 0 L-21 -100 L21 -100 L34 0", WHITE), shape("M-26 -98 Q0 -146 26 -98", "#5d6b8f"))
    return join(body, door(0, rng.choice(BOLD)), sails.at(0, -102))


def lighthouse(rng: Random) -> Figure:
    bands = (
        shape(
            [
                (-30 + 2.4 * i, -28 * i),
                (-27.6 + 2.4 * i, -28 * i - 28),
                (27.6 - 2.4 * i, -28 * i - 28),
                (30 - 2.4 * i, -28 * i),
            ],
            WHITE if i % 2 else RED,
        )
        for i in range(5)
    )
    lamp = join(
        rect(-16, -172, 32, 30, YELLOW),
        head(rng, size=23).at(0, -157),
        shape("M-22 -172 L0 -194 L22 -172", RED),
    )
    return join(*bands, lamp, rect(-27, -145, 54, 7, SLATE, 2), door(0, SLATE, 26))


def pirate_ship(rng: Random) -> Figure:
    pirate = People("🦜🔭💎🍌🪗", ("pirate hat",), 0.7, 1, ("none",))
    sail = rng.choice((CREAM, WHITE, "#ffd3e2"))
    masts = (
        join(
            tube([(x, -40), (x, -tall)], WOOD, 3.4),
            pennant(x, -tall, RED),
            shape(
                f"M{x - 36} {10 - tall} L{x + 36} {10 - tall} Q{x + 24} {45 - tall} {x + 38} {78 - tall} "
                f"L{x - 38} {78 - tall} Q{x - 52} {45 - tall} {x - 36} {10 - tall}",
                sail,
            ),
            emoji(rng.choice("🦀🐙🍌🧁"), 36).at(x - 6, 62 - tall),
        )
        for x, tall in ((-42, 172), (42, 190))
    )
    return join(
        *masts,
        *(pirate(rng).scaled(0.85).at(x, y) for x, y in ((-68, -42), (-8, -38), (88, -58))),
        shape("M-132 -62 L-92 -46 L58 -42 L62 -64 L116 -66 Q112 -10 84 0 L-70 0 Q-102 -12 -108 -46", WOOD),
        line("M-100 -34 L108 -32", GOLD, 4),
        *(disc(x, -17, 6.5, SKY) for x in spread(-76, 92, 5)),
    )


def fountain(rng: Random) -> Figure:
    jets = line("M0 -62 Q-26 -86 -38 -22 M0 -62 Q26 -86 38 -22", ICE, 3.4)
    basin = join(oval(0, -13, 56, 15, SILVER), oval(0, -20, 56, 15, WHITE), oval(0, -20, 48, 10.5, WATER))
    top = emoji(rng.choice("🐳🐟🐸🐬"), 32).at(0, -47)
    return join(
        basin,
        rect(-5, -46, 10, 26, SILVER),
        jets,
        oval(0, -46, 20, 5, WHITE),
        top,
        emoji("🦆", 20).at(24, -14),
    )


def crane(rng: Random) -> Figure:
    zigzag = [(-9 if i % 2 else 9, -i * 15) for i in range(14)]
    jib = [(40 - i * 14, -196 if i % 2 else -210) for i in range(15)]
    load = Animals("🐘🦛🐄🦏", 1, ("hard hat",), 0.8)(rng)
    return join(
        tube("M-10 0 L-10 -196 M10 0 L10 -196 M44 -196 L-160 -196 L-156 -210 L44 -210", GOLD, 3),
        line(zigzag, darker(GOLD), 2.4),
        line(jib, darker(GOLD), 2.4),
        rect(30, -200, 28, 24, SLATE, 2),
        rect(-20, -194, 36, 34, ORANGE, 5),
        rect(-16, -190, 28, 25, ICE, 3),
        head(rng, size=22).at(-2, -177),
        rect(-26, -10, 52, 10, SILVER, 2),
        line("M-120 -196 L-120 -150 L-154 -84 M-120 -150 L-86 -84"),
        load.at(-120, -86),
        rect(-160, -87, 80, 6, WOOD),
    )


def campfire(_: Random) -> Figure:
    return join(tube("M-17 -2 L17 -9 M-17 -9 L17 -2", BROWN, 5), emoji("🔥", 36).at(0, -6))


def volcano(rng: Random) -> Figure:
    """Draw a volcano that erupts with something harmless."""
    treat = rng.choice("🍿🍭🍩🍓🧁")
    thrown = (
        emoji(treat, 22).turned(rng.uniform(-40, 40)).at(*polar(rng.uniform(30, 52), degrees))
        for degrees in range(200, 345, 28)
    )
    cone = shape("M-122 0 Q-54 -44 -28 -112 L28 -112 Q54 -44 122 0 Q0 14 -122 0", "#9a7468")
    flow = shape(
        "M-28 -112 L28 -112 L41 -80 Q32 -62 24 -84 Q14 -36 3 -80 Q-8 -62 -16 -86 Q-30 -50 -40 -82",
        ORANGE,
    )
    return join(cone, flow, oval(0, -112, 28, 7, RED), join(*thrown).at(0, -106))


def launch_tower(rng: Random) -> Figure:
    colour = rng.choice(BOLD)
    gantry = join(
        tube("M54 0 L54 -170 M78 0 L78 -170 L20 -170", ORANGE, 3),
        line([(54 + 24 * (i % 2), -17 * i) for i in range(11)], ORANGE, 2.4),
    )
    crew = (join(disc(0, y, 15, SKY), head(rng, size=23).at(0, y)) for y in (-62, -102, -142))
    return join(
        gantry,
        shape("M-26 -72 Q-58 -44 -52 0 L-22 -22 L22 -22 L52 0 Q58 -44 26 -72", colour),
        shape("M-24 -20 C-42 -110 -30 -180 0 -216 C30 -180 42 -110 24 -20", WHITE),
        shape("M-23 -172 Q-14 -200 0 -216 Q14 -200 23 -172 Q0 -166 -23 -172", colour),
        *crew,
    )
