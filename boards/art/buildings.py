"""Houses, shops and stalls, no two alike."""

from random import Random

from boards.art import cast
from boards.art.emoji import emoji
from boards.art.figure import Figure, disc, join, line, oval, rect, shape, spread, tube
from boards.art.hats import ANY_HAT, with_article
from boards.art.palette import (
    BOLD,
    BRIGHT,
    BROWN,
    CREAM,
    GREEN,
    ICE,
    PASTEL,
    RED,
    SILVER,
    SKY,
    SLATE,
    TAN,
    WHITE,
    WOOD,
    YELLOW,
    darker,
)
from boards.art.people import head
from boards.art.plants import giant_toadstool

_ROOFS = (RED, "#c8553d", "#5d6b8f", "#3f8f8a", "#9a5b4a", "#8967aa")
_STOREY = 42


def window(rng: Random, x: float, y: float, glass: str = SKY) -> Figure:
    """Draw a window, sometimes with somebody looking out."""
    frame = rect(x - 12, y - 14, 24, 28, glass, 3)
    sill = rect(x - 15, y + 12, 30, 4, WHITE, 1)
    if rng.random() < 0.3:
        return join(frame, head(rng, size=23).at(x, y + 2), sill)
    panes = line(f"M{x} {y - 13} L{x} {y + 12} M{x - 11} {y - 2} L{x + 11} {y - 2}", WHITE, 1.8)
    colour = rng.choice((RED, YELLOW, GREEN, None, None))
    return join(frame, panes, *(disc(x + dx, y + 10, 3.4, colour) for dx in (-8, 0, 8) if colour), sill)


def door(x: float, colour: str, height: float = 34) -> Figure:
    half = height * 0.32
    arch = (
        f"M{x - half} 0 L{x - half} {half - height} "
        f"Q{x} {-height - half * 0.7} {x + half} {half - height} L{x + half} 0"
    )
    return join(shape(arch, colour), disc(x + half / 2, -height * 0.4, 1.3, YELLOW, "none"))


def awning(half: float, y: float, colour: str, depth: float = 15) -> Figure:
    count = 2 * round(half / 12) + 1
    step = half / count
    stripes = (
        shape(
            f"M{(x - step) * 0.88} {y} L{(x + step) * 0.88} {y} "
            f"L{x + step} {y + depth} Q{x} {y + depth + 9} {x - step} {y + depth}",
            WHITE if index % 2 else colour,
        )
        for index, x in enumerate(spread(-half, half, count))
    )
    return join(*stripes)


def house(rng: Random, storeys: int | None = None, snowy: bool = False) -> Figure:
    bays, storeys = rng.choice((2, 2, 3)), storeys or rng.choice((1, 2, 2))
    half, top = bays * 18 + 7, -storeys * _STOREY - 10
    wall, columns = rng.choice(PASTEL), spread(-bays * 18, bays * 18, bays)
    glass = "#ffe58a" if snowy else SKY
    parts = [_roof(rng, half, top, snowy), rect(-half, top, 2 * half, -top, wall)]
    parts.append(rect(1 - half, top + 1, 2 * half - 2, 5, darker(wall, 0.12), 0, "none"))
    parts += [window(rng, x, -28 - _STOREY * floor, glass) for floor in range(1, storeys) for x in columns]
    if storeys > 1 and rng.random() < 0.6:
        ware = emoji(rng.choice(cast.SHOP_SIGNS), 18)
        shown = (ware.at(x, -9) for x in spread(8 - half, half - 34, bays))
        parts += [rect(6 - half, -36, 2 * half - 38, 29, ICE, 2), *shown, door(half - 17, BROWN)]
        parts.append(awning(half + 3, -52, rng.choice(BOLD), 12))
    else:
        parts += [door(columns[0], rng.choice(BOLD)), *(window(rng, x, -28, glass) for x in columns[1:])]
    return join(*parts)


def _roof(rng: Random, half: float, top: float, snowy: bool) -> Figure:
    colour, rise = rng.choice(_ROOFS), rng.uniform(32, 46)
    ridge = rng.choice((0, 0, half * 0.62))
    eaves = [(-half - 7, top), (-ridge, top - rise), (ridge, top - rise), (half + 7, top)]
    courses = (
        line([(-reach, top - rise * share), (reach, top - rise * share)], darker(colour, 0.25), 1.2, "7 3")
        for share in (0.22, 0.46, 0.7)
        for reach in [half + (ridge - half - 5) * share]
    )
    chimney = rect(half * 0.42, top - rise - 3, 11, rise, "#d98a68")
    perched = emoji(rng.choice("🐈🐓\ue009🦉🐿"), 25).at(half * 0.42 + 5, top - rise - 3)
    return join(
        chimney,
        perched if rng.random() < 0.3 else None,
        shape(eaves, colour),
        *courses,
        disc(0, top - rise * 0.38, 6.5, CREAM),
        tube(eaves, WHITE, 7) if snowy else None,
    )


def chalet(rng: Random) -> Figure:
    return house(rng, snowy=True)


def tall_house(rng: Random) -> Figure:
    return house(rng, rng.choice((2, 3, 3)))


def stall(rng: Random) -> Figure:
    wares, colour = rng.choice(cast.WARES), rng.choice(BOLD)
    goods = (emoji(rng.choice(wares), 19).at(x, -21) for x in (-33, -17, 17, 33))
    return join(
        tube("M-41 -20 L-41 -70 M41 -20 L41 -70", WOOD, 2),
        rect(-9, -34, 18, 14, rng.choice(BRIGHT), 4),
        head(rng, size=27).at(0, -44),
        *goods,
        rect(-45, -23, 90, 23, TAN, 2),
        line("M-44 -15 L44 -15 M-44 -8 L44 -8", WOOD, 1),
        awning(50, -83, colour, 17),
    )


def tent(rng: Random) -> Figure:
    colour, camper = rng.choice(BRIGHT), head(rng, size=23)
    return join(
        shape("M-14 -50 L24 -46 L48 -4 L20 0", darker(colour)),
        shape("M-46 0 L-14 -50 L20 0", colour),
        shape("M-31 0 L-14 -36 L4 0", SLATE),
        camper.at(-14, -12),
    ).named(f"{camper.name} in a tent", "tent")


def beach_hut(rng: Random) -> Figure:
    colour = rng.choice(BOLD)
    stripes = (rect(x - 3.5, -47, 7, 46, colour, 0, "none") for x in (-21, -7, 7, 21))
    return join(
        rect(-27, -48, 54, 48, WHITE), *stripes, shape("M-33 -46 L0 -68 L33 -46", colour), door(0, CREAM, 36)
    )


def igloo(rng: Random) -> Figure:
    owner = head(rng, ANY_HAT, 22)
    blocks = line(
        "M-41 -17 Q0 -11 41 -17 M-32 -34 Q0 -28 32 -34 M-12 -46 L-16 -32 "
        "M12 -46 L16 -32 M28 -15 L25 -31 M18 -1 L17 -14 M0 -30 L0 -15",
        SKY,
    )
    return join(
        shape("M-46 0 C-44 -64 44 -64 46 0", WHITE),
        blocks,
        shape("M-40 2 C-40 -42 4 -42 4 2", ICE),
        shape("M-33 2 C-33 -32 -3 -32 -3 2", SLATE),
        owner.at(-18, -9),
    ).named(f"{owner.name} in an igloo", "igloo")


def dome(rng: Random) -> Figure:
    """Draw a house under a glass dome."""
    half, colour = rng.uniform(48, 64), rng.choice(BOLD)
    inside = (
        emoji(rng.choice("🌳🌻🌵🌴🐄🐑🌷🐓🪴"), half * 0.62).at(x, -21) for x in (-half * 0.42, half * 0.42)
    )
    crown = -22 - half * 0.98
    return join(
        tube([(0, crown), (0, crown - 15)], SILVER, 1.6),
        disc(0, crown - 18, 4, RED),
        shape(f"M{-half} -22 C{-half} {-22 - half * 1.32} {half} {-22 - half * 1.32} {half} -22", ICE),
        *inside,
        line(
            f"M{-half * 0.72} {-22 - half * 0.45} "
            f"Q{-half * 0.6} {-22 - half * 0.78} {-half * 0.2} {-22 - half * 0.86}",
            WHITE,
            3,
        ),
        rect(-half - 5, -23, 2 * half + 10, 23, colour, 5),
        *(disc(x, -11.5, 5, YELLOW) for x in spread(-half, half, 5)),
    )


def fruit_house(rng: Random) -> Figure:
    """Draw a house made of a giant fruit or other object."""
    if rng.random() < 0.2:
        return join(giant_toadstool(rng).scaled(1.7), door(0, WOOD, 24))
    shell = emoji(rng.choice("🍍🫖🍐🍓🍎"), rng.uniform(100, 118))
    owner = head(rng, size=21)
    porthole = join(oval(0, 0, 14, 14, ICE), owner).at(6, -shell.height * 0.46)
    return join(shell, door(-6, rng.choice(BOLD), 28).at(0, -2), porthole).named(
        f"{owner.name} in {with_article(shell.name)} house", "house"
    )
