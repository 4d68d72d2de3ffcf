"""Hats, about 24 wide, with the middle of the brim on the origin."""

from collections.abc import Callable, Sequence
from random import Random

from boards.art.figure import Figure, Point, disc, join, line, oval, rect, shape, star
from boards.art.palette import BOLD, CREAM, GOLD, GREY, ORANGE, RED, SAND, SLATE, WHITE, WOOD, YELLOW

_HATS: dict[str, Callable[[str], Figure]] = {
    "party hat": lambda colour: join(
        shape("M-8 0 L0 -21 L8 0 Q0 3 -8 0", colour),
        line("M-4.5 -5 L3 -9 M-2 -12 L1.3 -14", WHITE, 2),
        disc(0, -22, 2.8, YELLOW),
    ),
    "top hat": lambda colour: join(
        rect(-8, -19, 16, 18, SLATE, 1.5), rect(-8, -7, 16, 5, colour), rect(-13, -2, 26, 3.5, SLATE, 2)
    ),
    "crown": lambda colour: join(
        shape("M-9 1 L-12 -14 L-5 -7 L0 -17 L5 -7 L12 -14 L9 1", YELLOW), disc(0, -4, 2.2, colour)
    ),
    "cap": lambda colour: join(
        shape("M-10 1 C-10 -14 11 -14 11 1", colour), shape("M-3 1 L-19 2 Q-16 -4 -8 -3", WHITE)
    ),
    "pirate hat": lambda _: join(
        shape("M-17 1 Q-15 -9 -9 -8 Q0 -22 9 -8 Q15 -9 17 1 Q0 -2 -17 1", SLATE),
        line("M-3.5 -10 L3.5 -4 M3.5 -10 L-3.5 -4", WHITE, 1.8),
    ),
    "chef's hat": lambda _: join(
        shape("M-7 -6 C-18 -10 -12 -22 -5 -18 C-3 -25 4 -25 6 -18 C13 -22 18 -10 7 -6", WHITE),
        rect(-7.5, -6, 15, 7, WHITE, 1),
    ),
    "bobble hat": lambda colour: join(
        disc(0, -16, 4, WHITE),
        shape("M-10 -2 C-10 -18 10 -18 10 -2", colour),
        rect(-11.5, -4, 23, 6, CREAM, 3),
    ),
    "wizard's hat": lambda colour: join(
        oval(0, 0, 15, 3.2, colour),
        shape("M-8 -1 Q-4 -20 7 -26 Q4 -14 8 -1", colour),
        star(0.5, -8, 4, YELLOW, "none"),
    ),
    "hard hat": lambda _: join(
        shape("M-11 0 C-11 -16 11 -16 11 0", YELLOW),
        rect(-2.5, -13, 5, 9, ORANGE, 1),
        rect(-14, -1, 28, 3.4, YELLOW, 2),
    ),
    "sun hat": lambda colour: join(
        oval(0, 0, 19, 4.5, SAND), shape("M-9 -1 C-9 -15 9 -15 9 -1", SAND), rect(-9, -4.5, 18, 4, colour, 1)
    ),
    "cowboy hat": lambda _: join(
        shape("M-8 -2 L-6 -14 Q0 -10 6 -14 L8 -2", WOOD),
        shape("M-18 -7 Q0 1 18 -7 Q15 3 0 2 Q-15 3 -18 -7", WOOD),
    ),
    "viking helmet": lambda _: join(
        shape("M-9 -3 Q-21 -6 -16 -19 Q-14 -10 -6 -9 M9 -3 Q21 -6 16 -19 Q14 -10 6 -9", CREAM),
        shape("M-10 0 C-10 -16 10 -16 10 0", GREY),
        rect(-11, -2, 22, 4, GOLD, 1),
    ),
    "Santa hat": lambda _: join(
        shape("M-9 -2 Q-5 -24 15 -11 L8 -10 L10 -2", RED),
        disc(15, -10, 3.4, WHITE),
        rect(-11, -3, 23, 5.5, WHITE, 3),
    ),
}

ANY_HAT = tuple(name for name in _HATS if name != "Santa hat")
WARM_HATS = ("bobble hat", "bobble hat", "Santa hat", "viking helmet", "top hat", "cap", "crown")
SUMMER_HATS = ("sun hat", "cap", "pirate hat", "cowboy hat", "party hat", "crown")
ROYAL_HATS = ("crown", "wizard's hat", "viking helmet")


def hat(rng: Random, kinds: Sequence[str] = ANY_HAT) -> Figure:
    kind = rng.choice(kinds)
    return _HATS[kind](rng.choice(BOLD)).named(kind, kind)


def wearing(wearer: Figure, worn: Figure, spot: Point, tilt: float, scale: float = 1) -> Figure:
    placed = worn.scaled(scale).turned(tilt).at(*spot)
    return join(wearer, placed).named(f"{wearer.name} in {with_article(worn.name)}")


def with_article(name: str) -> str:
    return name if name.endswith(("as", "es")) else f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
