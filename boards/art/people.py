"""The boards' people: animals in clothes, with OpenMoji heads."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from boards.art import cast
from boards.art.emoji import emoji
from boards.art.figure import Figure, Point, disc, join, line, oval, rect, shape, tube
from boards.art.hats import ANY_HAT, hat, wearing, with_article
from boards.art.palette import BOLD, BRIGHT, BROWN, GOLD, ICE, NAVY, SILVER, SLATE, WHITE, YELLOW, darker

Legs = Literal["stand", "walk", "run", "sit", "none"]

# The knee and foot of each leg.
_LEGS: dict[Legs, tuple[tuple[Point, Point], ...]] = {
    "stand": (((-4, -8), (-4.5, -3)), ((4, -8), (4.5, -3))),
    "walk": (((-7, -9), (-9, -3)), ((4, -8), (9, -3.5))),
    "run": (((-11, -13), (-11, -4)), ((7, -8), (15, -11))),
    "sit": (((-9, -14), (-15, -11)), ((9, -14), (16, -11))),
    "none": (),
}
_FREE_HANDS = ((15, -18), (18, -39), (19, -26), (14, -17))
_HEAD_Y = -46
_HOLDING_HAND = (-18, -27)


def head(rng: Random, hats: Sequence[str] = (), size: float = 31, who: str | None = None) -> Figure:
    """Draw a head centred on the origin, in one of `hats` if there are any."""
    face = emoji(who or rng.choice(list(cast.HEADS)), size).centred()
    if not hats:
        return face
    return wearing(face, hat(rng, hats), (0, -size * 0.33), rng.uniform(-14, 14), size / 31)


def balloons(rng: Random, count: int = 1) -> Figure:
    """Draw balloons whose strings meet at the origin."""
    spots = [(-4, -40), (-18, -33), (9, -34), (-11, -52), (4, -53)][:count]
    strings = [line([(0, 0), (x, y + 9)], width=0.8) for x, y in spots]
    bulbs = [
        join(oval(x, y, 8.5, 10, colour), oval(x - 3, y - 4, 1.6, 2.6, WHITE, "none"))
        for (x, y), colour in zip(spots, rng.sample(BRIGHT, count), strict=True)
    ]
    name = "balloon" if count == 1 else "bunch of balloons"
    return join(*strings, *reversed(bulbs)).named(name, "balloon")


@dataclass(frozen=True)
class People:
    """A maker of people. Each wears one of `hats` and holds one of `things`, at the given chances."""

    things: str = cast.SNACKS + cast.PLAYTHINGS + "🎈🎈🎈"
    hats: Sequence[str] = ANY_HAT
    thing_chance: float = 0.82
    hat_chance: float = 0.62
    legs: Sequence[Legs] = ("stand", "walk", "walk", "run")
    heads: str = "".join(cast.HEADS)
    shirt: str | None = None
    outfit: Literal["plain", "scarf", "spacesuit", "diving suit"] = "plain"

    def __call__(self, rng: Random) -> Figure:
        who, legs = rng.choice(self.heads), rng.choice(self.legs)
        suited = self.outfit in ("spacesuit", "diving suit")
        shirt = self.shirt or rng.choice((WHITE,) * 3 + BRIGHT if self.outfit == "spacesuit" else BRIGHT)
        paw = SILVER if suited else cast.HEADS.get(who, SILVER)
        hats = self.hats if rng.random() < self.hat_chance else ()
        face = _helmeted(rng, who, hats, self.outfit == "diving suit") if suited else head(rng, hats, who=who)
        thing = self._thing(rng) if rng.random() < self.thing_chance else None
        right_hand, (x, y) = rng.choice(_FREE_HANDS), rng.choice(_FREE_HANDS)
        left_hand = _HOLDING_HAND if thing else (-x, y)
        person = join(
            rect(-13, -36, 26, 19, SILVER if self.outfit == "spacesuit" else YELLOW, 4) if suited else None,
            _legs(rng, legs, shirt if suited else rng.choice((NAVY, SLATE, BROWN, *BOLD))),
            tube([(-7, -30), left_hand], shirt, 4),
            tube([(7, -30), right_hand], shirt, 4),
            _spacesuit(rng, shirt) if suited else _top(rng, shirt, plain=self.shirt is not None),
            _scarf(rng) if self.outfit == "scarf" else None,
            face.at(0, _HEAD_Y),
            thing.at(*_HOLDING_HAND) if thing else None,
            disc(*left_hand, 2.9, paw),
            disc(*right_hand, 2.9, paw),
        )
        name = face.name + (f" with {with_article(thing.name)}" if thing else "")
        return person.at(0, 9 if legs == "sit" else 15 if legs == "none" else 0).named(name, "person")

    def _thing(self, rng: Random) -> Figure:
        character = rng.choice(self.things)
        if character == "🎈":
            return balloons(rng, rng.choice((1, 1, 3))).turned(-12)
        size = 33 if character in cast.INSTRUMENTS else 26
        return emoji(character, size).flipped().centred().at(-8, -6)


def _legs(rng: Random, pose: Legs, colour: str) -> Figure | None:
    shoe = rng.choice((SLATE, BROWN, WHITE, *BOLD))
    parts = [
        join(tube([(hip, -16), knee, foot], colour, 4.6), oval(foot[0] - 1.5, foot[1] + 0.6, 4.8, 2.8, shoe))
        for hip, (knee, foot) in zip((-4, 4), _LEGS[pose], strict=False)
    ]
    return join(*parts) if parts else None


def _top(rng: Random, colour: str, plain: bool) -> Figure:
    cut = "shirt" if plain else rng.choice(("shirt", "stripes", "stripes", "dress", "dress", "dungarees"))
    if cut == "dress":
        dots = (
            disc(x, y, 1.4, WHITE, "none") for x, y in ((-6, -16), (0, -20), (6, -16), (-3, -26), (4, -26))
        )
        return join(shape("M-7 -34 L7 -34 L13 -13 Q0 -9 -13 -13", colour), *dots)
    shirt = shape("M-8 -34 L8 -34 Q10 -24 9.5 -14 L-9.5 -14 Q-10 -24 -8 -34", colour)
    if cut == "stripes":
        return join(shirt, line("M-7.6 -27.5 L7.6 -27.5 M-8 -22.5 L8 -22.5 M-8 -17.5 L8 -17.5", WHITE, 2.2))
    if cut == "dungarees":
        bib = shape("M-5 -28 L5 -28 L5 -21 L9.5 -20 L9.5 -14 L-9.5 -14 L-9.5 -20 L-5 -21", NAVY)
        return join(shirt, bib, disc(-2.6, -25.5, 1, YELLOW, "none"), disc(2.6, -25.5, 1, YELLOW, "none"))
    return join(
        shirt, disc(0, -25, 1.1, darker(colour, 0.6), "none"), disc(0, -19, 1.1, darker(colour, 0.6), "none")
    )


def _spacesuit(rng: Random, colour: str) -> Figure:
    return join(rect(-9.5, -34, 19, 21, colour, 4), rect(-5, -26, 10, 7, rng.choice(BRIGHT), 1.5))


def _scarf(rng: Random) -> Figure:
    return tube("M-8 -31 Q0 -27 8 -31 M5 -29 Q12 -26 13 -20", rng.choice(BRIGHT), 3.6)


def _helmeted(rng: Random, who: str, hats: Sequence[str], diving: bool) -> Figure:
    """Draw a head in a helmet, with any hat on top of the helmet."""
    face, colour = head(rng, size=26, who=who), rng.choice((GOLD, *BRIGHT))
    rim = disc(0, -2, 19, colour) if diving else rect(-21, -8, 42, 13, colour, 4)
    helmet = join(rim, disc(0, -2, 15.5 if diving else 17.5, ICE), face.at(0, -2)).named(face.name)
    return wearing(helmet, hat(rng, hats), (0, -18), rng.uniform(-14, 14), 0.9) if hats else helmet


ANYONE = People()
BUST = People(legs=("none",), thing_chance=0.45, hat_chance=0.7)
ASTRONAUT = People(
    outfit="spacesuit", hat_chance=0.5, thing_chance=0.9, things=ANYONE.things + cast.INSTRUMENTS + "🔧💎"
)
DIVER = People(outfit="diving suit", thing_chance=0.9, things=ANYONE.things + "🐚🦀💎🔧🎺🎸")
