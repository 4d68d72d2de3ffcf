"""Animals at their natural sizes, alone and in groups, and aliens."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from boards.art import cast
from boards.art.emoji import emoji, highest_point
from boards.art.figure import Figure, disc, join, line, oval, rect, shape, spread, star, tube
from boards.art.hats import ANY_HAT, hat, wearing, with_article
from boards.art.palette import BOLD, BRIGHT, INK, RED, SKY, WHITE, YELLOW, darker, lighter
from boards.art.people import BUST, People, balloons, head

_HEAD_IN_THE_MIDDLE = "🦉🐧🐙🐡"


@dataclass(frozen=True)
class Animals:
    """A maker of animals, of which a share wear hats."""

    kinds: str
    hat_chance: float = 0.55
    hats: Sequence[str] = ANY_HAT
    scale: float = 1.0

    def __call__(self, rng: Random) -> Figure:
        kind = rng.choice(self.kinds)
        size = cast.natural_size(kind) * self.scale * rng.uniform(0.85, 1.15)
        animal = emoji(kind, size)
        if kind not in cast.HAT_WEARERS or rng.random() >= self.hat_chance:
            return animal
        x, y = highest_point(kind, size, 0, 0.8 if kind in _HEAD_IN_THE_MIDDLE else 0.3)
        return wearing(
            animal, hat(rng, self.hats), (x, y + 2), rng.uniform(-16, 4), min(1.15, 0.5 + size / 170)
        )


def rider(rng: Random, mounts: str = cast.MOUNTS, who: People = BUST) -> Figure:
    kind = rng.choice(mounts)
    size = max(cast.natural_size(kind), 74)
    mount, person = emoji(kind, size), who(rng)
    x, y = highest_point(kind, size, 0.55, 0.66)
    leg = join(tube("M0 0 L-5 6 L-3 12", rng.choice(BOLD), 4.2), oval(-4.5, 14, 4.4, 2.6, WHITE))
    seated = join(leg, person).scaled(0.85).at(x, y + 3)
    return join(mount, seated).named(f"{person.name} riding {with_article(mount.name)}")


def tower(rng: Random) -> Figure:
    """Draw animals standing on one another's backs."""
    parts, x, y = [], 0.0, 0.0
    for kinds, size in (("🐄🐎🫏🦓🦛🐘", 76), ("🐖🐕🐑🐢🐐", 48), ("🐓🦆🐈🐇🦔", 33)):
        kind = rng.choice(kinds)
        parts.append(emoji(kind, size).at(x, y))
        back = highest_point(kind, size, 0.52, 0.66)
        x, y = x + back[0], y + back[1] + 2
    return join(*parts).named(" under ".join(with_article(part.name) for part in parts).split(" ", 1)[1])


def skateboarder(rng: Random) -> Figure:
    animal = Animals("🐢🐖🐕🐈🦆🐧🐊🦩🐑🐌🦔🐩", 0.6)(rng)
    half = max(animal.width * 0.5, 22)
    deck = tube(
        f"M{-half - 4} -11 Q{-half} -7 {5 - half} -7 L{half - 5} -7 Q{half} -7 {half + 4} -11",
        rng.choice(BOLD),
        2.6,
    )
    wheels = (disc(x * half, -2.5, 3.4, YELLOW) for x in (-0.6, 0.6))
    return join(*wheels, deck, animal.at(0, -8)).named(f"{animal.name} on a skateboard", "skateboard")


def lifted(rng: Random) -> Figure:
    """Draw an animal carried off by balloons."""
    kind = rng.choice("🐖🐄🐑🐘🦛🐢🐕🐊🦓🦏🐈🦔")
    animal, (x, y) = emoji(kind, 56), highest_point(kind, 56, 0.48, 0.6)
    return join(balloons(rng, 5).at(x, y + 2), animal).named(f"{animal.name} on balloons")


def family(rng: Random) -> Figure:
    """Draw a parent with its young in a row behind."""
    kind = rng.choice("🦆🪿🐓🐧🐖🦔🐢🦢")
    parent = Animals(kind, 0.7)(rng)
    young = emoji("🐥" if kind in "🦆🪿🐓" else kind, 21)
    row = (young.at(parent.box.right + 11 + 21 * i, rng.uniform(-2, 2)) for i in range(rng.randint(2, 3)))
    return join(parent, *row).at(-25, 0).named(f"{parent.name} with its young", "young")


def fish(rng: Random) -> Figure:
    """Draw a small fish of a random colour."""
    return emoji("🐟", rng.uniform(26, 40), ("#92d3f5", rng.choice(BRIGHT)))


def alien(rng: Random) -> Figure:
    colour_name, colour = rng.choice(
        [
            ("green", "#8fd14f"),
            ("pink", "#ff8fc0"),
            ("orange", "#ffa040"),
            ("blue", "#58b8f5"),
            ("yellow", "#ffe14a"),
        ]
    )
    eyes, half, tall = rng.randint(1, 3), rng.uniform(13, 19), rng.uniform(32, 46)
    stalks = rng.random() < 0.5
    eye_y = -tall - 9 if stalks else -tall * 0.7
    parts = [
        tube(f"M{x} -10 Q{x * 1.1} -2 {x * 1.5} -2", darker(colour), 4)
        for x in spread(-half, half, rng.randint(2, 4))
    ]
    parts += [
        tube(f"M{side * half * 0.8} -20 Q{side * (half + 8)} -20 {side * (half + 8)} -30", colour, 3.4)
        for side in (-1, 1)
    ]
    columns = spread(-half, half, eyes)
    parts += [tube([(x * 0.5, -tall + 10), (x, eye_y)], colour, 2.6) for x in columns if stalks]
    parts.append(
        shape(
            f"M{-half} -9 C{-half - 3} {-tall * 1.28} {half + 3} {-tall * 1.28} {half} -9 Q0 -3 {-half} -9",
            colour,
        )
    )
    for x in columns:
        parts += [disc(x, eye_y, 8.4 - 1.2 * eyes, WHITE), disc(x - 1, eye_y + 0.6, 2.1, INK)]
    mouth = shape("M-7 0 Q0 11 7 0", RED)
    parts.append(
        join(mouth, rect(-3.5, 0.5, 3, 2.6, WHITE, 0, "none")).at(0, -tall * (0.6 if stalks else 0.44))
    )
    name = f"{colour_name} alien with {('one eye', 'two eyes', 'three eyes')[eyes - 1]}"
    if rng.random() < 0.75:
        thing = emoji(rng.choice(cast.SNACKS + cast.INSTRUMENTS + cast.PLAYTHINGS), 27)
        parts.append(thing.at(-half - 11, -24))
        name += f" and {with_article(thing.name)}"
    return join(*parts).named(name, f"{colour_name} alien", f"{eyes} eyes")


def starfish(rng: Random) -> Figure:
    colour = rng.choice(BOLD)
    body = join(
        star(0, 0, 13, lighter(colour)), line("M-2.5 2 Q0 4 2.5 2 M-2 -2 L-2 -1.5 M2 -2 L2 -1.5", width=1.1)
    )
    return body.turned(rng.uniform(-30, 30)).at(0, -11).scaled(rng.uniform(0.8, 1.3))


def snowman(rng: Random) -> Figure:
    worn, thing = hat(rng), emoji(rng.choice("🧹🎸🍦🎁🏆🎺🌻🍭🔔🧸"), 29)
    face = join(disc(-4, -47, 1, INK), disc(4, -47, 1, INK), shape("M0 -45 L-13 -42 L0 -41", "#f79333"))
    body = join(
        line("M-10 -26 L-24 -32 M10 -26 L25 -37 M20 -33 L26 -31", "#6a462f", 2),
        oval(0, -17, 18, 17, WHITE),
        disc(0, -44, 12, WHITE),
        tube("M-9 -34 Q0 -29 9 -34 M6 -32 L9 -21", rng.choice(BOLD), 3.4),
        *(disc(-1, y, 1.1, INK) for y in (-23, -16, -9)),
    )
    name = f"snowman in {with_article(worn.name)} with {with_article(thing.name)}"
    return join(body, face, worn.at(0, -53), thing.at(-28, -22)).named(name, "snowman")


def dinosaur(rng: Random) -> Figure:
    """Draw a dinosaur of a random colour. Its colour is not one of its traits."""
    kind, size = rng.choice("🦕🦖"), rng.uniform(70, 125)
    body = emoji(kind, size, ("#a57939" if kind == "🦕" else "#b1cc33", rng.choice(BRIGHT)))
    x, y = highest_point(kind, size, 0, 0.3)
    return wearing(body, hat(rng), (x, y + 3), -8)


def snowball(rng: Random) -> Figure:
    """Draw somebody rolled up in a snowball."""
    victim = head(rng, size=27)
    skis = tube("M8 -36 L30 -58 M14 -26 L42 -36", rng.choice(BOLD), 2.4)
    ball = join(skis, disc(0, -24, 24, WHITE), line("M4 -40 Q16 -34 17 -22 M-2 -8 Q8 -8 12 -14", SKY, 1.6))
    return join(ball, victim.turned(-35).at(-15, -33)).named(f"{victim.name} in a snowball", "snowball")
