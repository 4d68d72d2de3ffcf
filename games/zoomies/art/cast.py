"""Draws the five pets: an OpenMoji head with expressive eyes, on a body that can sit, run or flop."""

from dataclasses import dataclass
from typing import Literal

from boards.art.emoji import emoji
from boards.art.figure import Figure, disc, join, line, oval, rect, shape, tube
from boards.art.palette import GOLD, INK, ORANGE, PINK, WHITE, darker

Eyes = Literal["bright", "saintly", "away", "startled", "smug"]
Arms = Literal["down", "up", "holding"]

_HEAD = 62  # along its longer side


@dataclass(frozen=True)
class Animal:
    """One pet's colours and proportions.

    Its figures stand on the origin, and a sitting pet is about 100 high.
    """

    character: str
    repaint: tuple[str, str]
    fur: str
    belly: str
    eye_height: float  # above the chin
    mouth_height: float
    eye_gap: float = 9.4
    girth: float = 22
    markings: Figure | None = None

    def head(self, eyes: Eyes = "bright", mouthful: Figure | None = None) -> Figure:
        pair = (_eye(eyes, side, self).at(side * self.eye_gap, -self.eye_height) for side in (-1, 1))
        held = mouthful.at(0, -self.mouth_height) if mouthful else None
        return join(emoji(self.character, _HEAD, self.repaint), self.markings, *pair, held)

    def sitting(self, eyes: Eyes, arms: Arms = "down", mouthful: Figure | None = None) -> Figure:
        girth = self.girth
        back = f"M{-girth} -12 C{-girth - 2} -62 {girth + 2} -62 {girth} -12"
        trunk = f"{back} Q{girth} -1 0 -1 Q{-girth} -1 {-girth} -12"
        return join(
            self._tail().at(girth - 4, -10),
            shape(trunk, self.fur),
            oval(0, -19, girth * 0.58, 15, self.belly, "none"),
            *(self._foot().at(side * (girth - 5), 0) for side in (-1, 1)),
            self._arm(arms),
            self._arm(arms).flipped(),
            self.head(eyes, mouthful).at(0, -35),
        )

    def running(self, eyes: Eyes, mouthful: Figure | None = None) -> Figure:
        """Draw the pet running to the left."""
        legs = ("M-10 -22 L-27 -15 L-33 -7", "M22 -24 L38 -20 L47 -14", "M-6 -20 L-16 -6", "M20 -20 L32 -6")
        return join(
            line("M52 -44 L76 -44 M58 -33 L88 -33 M56 -22 L72 -22", INK, 1.6),
            self._tail().turned(25).at(28, -32),
            *(
                tube(leg, darker(self.fur) if far else self.fur, 8)
                for far, leg in zip((1, 1, 0, 0), legs, strict=True)
            ),
            oval(6, -30, 29, 16, self.fur),
            self.head(eyes, mouthful).turned(-8).at(-20, -26),
        )

    def flopped(self, eyes: Eyes, mouthful: Figure | None = None) -> Figure:
        return join(
            self._tail().turned(30).at(44, -10),
            shape("M-20 0 C-24 -44 56 -50 52 -4 Q50 0 44 0", self.fur),
            oval(36, -4, 12, 5, self.belly),
            self.head(eyes, mouthful).turned(-6).at(-14, -2),
            *(oval(x, -2, 9, 5.5, self.belly) for x in (-36, 8)),
        )

    def peeping(self, eyes: Eyes) -> Figure:
        """Draw the head and paws, looking over an edge that runs through the origin."""
        return join(self.head(eyes).at(0, 3), *(oval(x, 2, 7, 5.5, self.fur) for x in (-22, 22)))

    def _arm(self, arms: Arms) -> Figure:
        path = {
            "down": "M-11 -32 L-8 -7",
            "up": "M-16 -33 Q-32 -36 -37 -52",
            "holding": "M-19 -32 Q-24 -18 -9 -20",
        }
        return tube(path[arms], self.fur, 8.5)

    def _foot(self) -> Figure:
        return join(oval(0, -4, 10, 5.5, self.belly), line("M-3 -3 L-3 1 M3 -3 L3 1", INK, 1))

    def _tail(self) -> Figure:
        return tube("M0 0 Q20 -2 19 -24", self.fur, 7)


class Cat(Animal):
    def _tail(self) -> Figure:
        return tube("M0 0 C30 4 10 -34 27 -42", self.fur, 7)


class Bobtail(Animal):
    def _tail(self) -> Figure:
        return disc(6, 0, 8, self.belly)


class Bird(Animal):
    def running(self, eyes: Eyes, mouthful: Figure | None = None) -> Figure:
        return self.sitting(eyes, "up", mouthful).turned(-18)

    def _arm(self, arms: Arms) -> Figure:
        wing = shape("M0 0 Q-22 -10 -38 -2 Q-34 5 -28 5 Q-27 12 -19 11 Q-16 18 -8 14 Q2 12 0 0", "#2f9fd8")
        return wing.turned({"down": -62, "up": 32, "holding": -80}[arms]).at(
            -17, -38 if arms != "up" else -33
        )

    def _foot(self) -> Figure:
        return tube("M-6 0 L0 -5 L0 1 M0 -5 L6 0", ORANGE, 2.4)

    def _tail(self) -> Figure:
        return shape("M-4 -8 L24 -6 L18 -1 L26 3 L-4 5", "#2f9fd8")


def _eye(eyes: Eyes, side: int, animal: Animal) -> Figure:
    if eyes == "saintly":
        return join(
            disc(0, 0, 4.4, animal.fur, "none"),
            line("M-4.6 1.5 Q0 -5 4.6 1.5", INK, 1.9),
            oval(side * 5, 7.5, 4, 2.4, PINK, "none").faded(0.85),
        )
    if eyes == "startled":
        return join(oval(0, -1, 7.6, 8.6, WHITE), disc(-side * 0.6, -0.5, 1.8, INK, "none"))
    x, y = {"bright": (0, 0.4), "away": (2.4, -2.6), "smug": (-1.6, 2)}[eyes]
    pupil = 3.9 if eyes == "bright" else 3
    eye = join(
        oval(0, 0, 6, 6.6, WHITE), disc(x, y, pupil, INK, "none"), disc(x - 1.2, y - 1.4, 1.2, WHITE, "none")
    )
    lid = shape("M-6.2 0 C-6 -9 6 -9 6.2 0", darker(animal.fur, 0.12)) if eyes == "smug" else None
    return join(eye, lid)


def halo() -> Figure:
    ring = "M-16 0 C-16 -7 16 -7 16 0 C16 7 -16 7 -16 0"
    return join(tube(ring, "#ffe14a", 3.2), line("M-24 -6 L-28 -9 M24 -6 L28 -9 M0 -10 L0 -14", GOLD, 1.8))


_RABBIT_EAR = shape("M-22 -56 Q-11 -52 -8 -38 Q-19 -42 -22 -56", PINK, "none")
_RABBIT_PINKS = join(_RABBIT_EAR, _RABBIT_EAR.flipped(), oval(0, -13.5, 3.4, 2.4, PINK))
_HAMSTER_FACE = join(
    *(disc(x, -45.5, 3.4, PINK, "none") for x in (-17.5, 17.5)),
    rect(-3.2, -12, 6.4, 7.5, WHITE, 1.5),
    line("M0 -12 L0 -5", INK, 0.8),
    *(oval(x, -16, 12.5, 9, WHITE) for x in (-13, 13)),
    *(oval(x, -17, 5, 3, PINK, "none") for x in (-17, 17)),
    oval(0, -20.5, 3.6, 2.7, PINK),
)

DOG = Animal("🐶", ("#f4aa41", "#b9773f"), "#b9773f", "#f6dfb8", 35, 11)
CAT = Cat("🐱", ("#f4aa41", "#a9b2c3"), "#a9b2c3", "#eef1f6", 30, 12)
RABBIT = Bobtail("🐰", ("#3f3f3f", "#f7e9ee"), "#f7e9ee", WHITE, 24, 6, eye_gap=8.2, markings=_RABBIT_PINKS)
BIRD = Bird("🐤", ("#fcea2b", "#b9e04a"), "#b9e04a", "#fdf38a", 33, 18)
HAMSTER = Bobtail("🐹", ("#f4aa41", "#f5c578"), "#f5c578", WHITE, 29.5, 14, girth=27, markings=_HAMSTER_FACE)

PETS = {"dog": DOG, "cat": CAT, "rabbit": RABBIT, "bird": BIRD, "hamster": HAMSTER}
