"""Things to ride in, on land, snow, water and air, each with its passenger. All face left."""

from dataclasses import replace
from random import Random

from boards.art import cast
from boards.art.animals import Animals, alien
from boards.art.emoji import emoji
from boards.art.figure import Figure, Maker, disc, join, line, oval, rect, shape, spread, star, tube
from boards.art.hats import ANY_HAT, SUMMER_HATS, WARM_HATS, with_article
from boards.art.palette import (
    BLUE,
    BOLD,
    BRIGHT,
    CREAM,
    GOLD,
    GREY,
    ICE,
    ORANGE,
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
from boards.art.people import BUST, People, head

_DRIVER = replace(BUST, thing_chance=0)
_BATHER = replace(BUST, things=cast.BEACH_THINGS, hats=SUMMER_HATS)
_WRAPPED_UP = People(hats=WARM_HATS, hat_chance=0.95, thing_chance=0.4, outfit="scarf")


def _carrying(passenger: Figure, how: str, *parts: Figure | None) -> Figure:
    return join(*parts).named(f"{passenger.name} {how}", how)


def wheel(x: float, radius: float = 8) -> Figure:
    return join(disc(x, -radius, radius, SLATE), disc(x, -radius, radius * 0.45, SILVER))


def _ripple(half: float) -> Figure:
    crests = " ".join(f"Q{x} 5 {x + half / 4} 0" for x in spread(-half, half, 4))
    return line(f"M{-half} 0 {crests}", ICE, 2.6)


def open_car(rng: Random) -> Figure:
    driver = _DRIVER(rng)
    load = emoji(rng.choice("🦒🌵🎂🧸🎁🐖🌻🦩🐧🍉🎸🐙"), 40) if rng.random() < 0.6 else None
    body = shape("M-42 -9 Q-45 -25 -28 -26 L-16 -27 Q0 -20 12 -27 L36 -27 Q43 -25 42 -9", rng.choice(BRIGHT))
    name = f"{driver.name} in a car" + (f" with {with_article(load.name)}" if load else "")
    return join(
        load.at(27, -20) if load else None,
        driver.scaled(0.9).at(-2, -17),
        shape("M-25 -26 L-18 -40 L-15 -27", ICE),
        body,
        disc(-39, -19, 3, YELLOW),
        wheel(-24),
        wheel(25),
    ).named(name, "in a car")


def food_car(rng: Random) -> Figure:
    food, turn = rng.choice(list(cast.FOOD_CARS.items()))
    body, driver = emoji(food, 56), _DRIVER(rng)
    thickness = 20 if turn else body.height
    reach = 20 if turn else 16
    return _carrying(
        driver,
        f"in {with_article(body.name)} car",
        driver.scaled(0.85).at(0, -thickness + 2),
        body.centred().turned(turn).at(0, -7 - thickness / 2),
        wheel(-reach, 7.5),
        wheel(reach, 7.5),
    )


def bus(rng: Random) -> Figure:
    colour, seats = rng.choice(BOLD), spread(-66, 66, 4)
    windows = (join(rect(x - 14, -55, 28, 27, ICE, 4), head(rng, size=24).at(x, -41)) for x in seats)
    luggage = (emoji(rng.choice("🧳🎁🧺🐓🍉🎸🐈"), 25).at(x, -61) for x in seats[1:])
    body = join(rect(-72, -62, 144, 53, colour, 11), rect(-72, -23, 144, 5, CREAM))
    return join(*luggage, body, *windows, wheel(-44, 10), wheel(44, 10))


def motor(rng: Random) -> Figure:
    kind = rng.choice(cast.TRAFFIC)
    return emoji(
        kind, 92 if kind in "🚒🚚🚎🚑" else 74, (RED, rng.choice(BRIGHT)) if kind in "🚗🛻🏎" else None
    )


def engine(rng: Random) -> Figure:
    colour = rng.choice(BOLD)
    smoke = (disc(-38 + 17 * i, -76 - 7 * i + i * i, 7 + 1.6 * i, WHITE, "none") for i in range(4))
    return join(
        *smoke,
        shape("M-43 -44 L-47 -66 L-29 -66 L-33 -44", SLATE),
        rect(-54, -47, 68, 31, colour, 13),
        line("M-30 -46 L-30 -17 M-8 -46 L-8 -17", GOLD, 3),
        rect(8, -68, 44, 52, darker(colour), 3),
        rect(15, -62, 30, 28, ICE, 4),
        head(rng, size=25).at(30, -48),
        rect(3, -73, 54, 7, SLATE, 3),
        shape("M-66 -5 L-54 -20 L58 -20 L58 -12 L-50 -12 L-50 -5", GOLD),
        *(wheel(x, radius) for x, radius in ((-36, 9), (-13, 9), (28, 14))),
    )


def wagon(rng: Random, cargo: Maker) -> Figure:
    load, colour = cargo(rng), rng.choice(BRIGHT)
    load = load.scaled(min(1, 74 / load.width, 80 / load.height))
    tub = join(line("M-46 -14 L46 -14", SLATE, 3), rect(-38, -29, 76, 19, colour, 3))
    return _carrying(
        load, "in a wagon", load.at(0, -21), tub, star(0, -19.5, 6, WHITE, "none"), wheel(-23), wheel(23)
    )


def rowing_boat(rng: Random) -> Figure:
    sailor = _BATHER(rng)
    hull = shape("M-39 -19 Q0 -12 36 -17 Q33 0 20 0 L-20 0 Q-33 -3 -39 -19", rng.choice(BOLD))
    return _carrying(
        sailor,
        "in a boat",
        sailor.at(2, -9),
        hull,
        line("M-31 -11 Q0 -6 31 -10", WHITE, 2),
        tube("M6 -17 L24 3", TAN, 2.2),
        _ripple(38),
    )


def sailing_boat(rng: Random) -> Figure:
    sailor, badge = _DRIVER(rng), emoji(rng.choice("🍓⭐🐟🌻🍋🦀🐞"), 19)
    return _carrying(
        sailor,
        "in a sailing boat",
        tube("M-8 -14 L-8 -96", WOOD, 2),
        shape("M-12 -90 Q-42 -60 -46 -25 L-12 -25", WHITE),
        shape("M-4 -92 Q22 -76 28 -52 L-4 -46", rng.choice(BRIGHT)),
        badge.at(-25, -31),
        sailor.scaled(0.85).at(21, -10),
        shape("M-50 -19 L46 -17 Q42 0 28 0 L-28 0 Q-42 -4 -50 -19", rng.choice(BOLD)),
        _ripple(48),
    )


def bathtub(rng: Random) -> Figure:
    bather = _BATHER(rng)
    foam = (disc(x, -23 - rng.uniform(0, 4), 6, ICE) for x in (-22, -12, 14, 23))
    tub = join(
        shape("M-31 -21 L31 -21 Q30 0 16 0 L-16 0 Q-30 0 -31 -21", WHITE), rect(-34, -24, 68, 5, WHITE, 3)
    )
    tap = tube("M28 -24 L28 -44 Q24 -50 20 -43", GOLD, 2.2)
    return _carrying(bather, "in a bathtub", tap, bather.at(-2, -16), *foam, tub, _ripple(34))


def swim_ring(rng: Random) -> Figure:
    bather, colour = _BATHER(rng), rng.choice(BOLD)
    front = "M-18 -9 C-18 0 18 0 18 -9"
    ring = join(tube(front, colour, 8), line(front, WHITE, 8, "6 8"))
    return _carrying(
        bather,
        "in a swim ring",
        oval(0, -3, 29, 8, "none", WHITE),
        tube("M-18 -9 C-18 -17 18 -17 18 -9", colour, 7),
        bather.at(0, -5),
        ring,
    )


def surfer(rng: Random) -> Figure:
    person = rng.choice(
        (People(cast.BEACH_THINGS, SUMMER_HATS, 0.3, legs=("walk",)), Animals("🐄🐖🐧🐕🐑🦒🐘", scale=0.8))
    )(rng)
    wave = shape("M-34 3 Q10 10 44 2 C58 -8 52 -34 34 -28 Q46 -20 34 -8", ICE, BLUE)
    board = shape("M-40 -9 Q-10 -14 32 -8 Q36 -3 30 -1 Q-16 3 -40 -9", rng.choice(BRIGHT))
    return _carrying(person, "on a surfboard", wave, board, person.at(0, -6))


def submarine(rng: Random) -> Figure:
    captain, colour = head(rng, size=25), rng.choice((YELLOW, *BOLD))
    return _carrying(
        captain,
        "in a submarine",
        tube("M6 -52 L6 -68 L-3 -68", SILVER, 3.4),
        rect(-8, -57, 28, 16, darker(colour), 4),
        shape("M40 -23 L58 -38 L58 -8", darker(colour)),
        oval(0, -23, 47, 23, colour),
        disc(-17, -24, 16.5, ICE),
        captain.at(-17, -24),
        *(disc(x, -23, 5.5, SKY) for x in (12, 28)),
    )


def hot_air_balloon(rng: Random) -> Figure:
    pilot, (first, second) = _DRIVER(rng), rng.sample((*BRIGHT, WHITE), 2)
    gores = (
        shape(
            f"M{-11 * k} -60 C{-74 * k} -112 {-30 * k} -142 0 -142 C{30 * k} -142 {74 * k} -112 {11 * k} -60",
            colour,
        )
        for k, colour in ((1, first), (0.66, second), (0.26, first))
    )
    envelope = join(*gores)
    envelope = replace(envelope, box=envelope.box._replace(left=-44, right=44))
    return _carrying(
        pilot,
        "in a hot-air balloon",
        line("M-16 -16 L-11 -60 M16 -16 L11 -60", width=1),
        envelope,
        pilot.scaled(0.72).at(0, -12),
        rect(-17, -17, 34, 17, TAN, 4),
        line("M-16 -11 L16 -11 M-16 -6 L16 -6", WOOD),
    )


def aeroplane(rng: Random) -> Figure:
    pilot, colour = head(rng, ANY_HAT, 27), rng.choice(BOLD)
    return _carrying(
        pilot,
        "in an aeroplane",
        pilot.at(-6, -39),
        shape("M-40 -28 Q-10 -32 30 -24 L40 -42 L48 -42 L47 -16 Q0 -2 -40 -9 Q-47 -18 -40 -28", colour),
        shape("M-22 -17 L4 -17 L16 0 L0 0", CREAM),
        oval(-47, -18, 2.6, 17, SILVER),
        star(27, -19, 4.5, WHITE, "none"),
    )


def saucer(rng: Random) -> Figure:
    pilot = alien(rng).scaled(0.62).at(0, -18) if rng.random() < 0.3 else head(rng, ANY_HAT, 25).at(0, -32)
    lights = (disc(x, -12 - abs(x) / 9, 3, YELLOW) for x in spread(-38, 38, 5))
    dome = shape("M-25 -20 C-30 -72 30 -72 25 -20", ICE)
    hull = join(oval(0, -7, 19, 7, GREY), oval(0, -15, 43, 10, rng.choice(BOLD)), *lights)
    return _carrying(pilot, "in a flying saucer", dome, pilot, hull)


def rocket(rng: Random) -> Figure:
    pilot, colour = head(rng, size=23), rng.choice(BOLD)
    return _carrying(
        pilot,
        "in a rocket",
        shape("M34 -34 Q56 -36 70 -26 Q56 -16 34 -18", ORANGE),
        shape("M34 -30 Q48 -30 56 -26 Q48 -22 34 -22", YELLOW, "none"),
        shape("M8 -42 Q26 -56 44 -52 L32 -34 L32 -18 L44 0 Q26 4 8 -10", colour),
        shape("M-54 -26 C-30 -52 14 -48 35 -36 L35 -16 C14 -4 -30 0 -54 -26", WHITE),
        shape("M-54 -26 Q-44 -36 -31 -40.5 Q-26 -26 -31 -11.5 Q-44 -16 -54 -26", colour),
        disc(-5, -26, 14.5, SKY),
        pilot.at(-5, -26),
    )


def skier(rng: Random) -> Figure:
    person = rng.choice(
        (replace(_WRAPPED_UP, legs=("stand",)),) * 3 + (Animals("🐄🐧🦒🐖🐘🦩🐑🐊", 0.9, WARM_HATS),)
    )(rng)
    half, colour = max(person.width / 2, 26), rng.choice(BOLD)
    skis = (
        tube(f"M{-half - 7 + dx} {y - 6} Q{-half - 3 + dx} {y} {-half + 4} {y} L{half + dx} {y}", colour, 2)
        for dx, y in ((4, -4), (0, 0))
    )
    return _carrying(person, "on skis", *skis, person.at(0, -1))


def sledge(rng: Random) -> Figure:
    person = replace(_WRAPPED_UP, legs=("sit",))(rng)
    runners = tube("M-26 -13 Q-38 -8 -26 -1 L28 -1 M-13 -10 L-13 -1 M16 -10 L16 -1", RED, 2)
    return _carrying(person, "on a sledge", runners, rect(-26, -14, 52, 5, TAN, 2), person.at(2, -12))


def skater(rng: Random) -> Figure:
    person = replace(_WRAPPED_UP, legs=("run",), thing_chance=0.6)(rng)
    blades = line("M-20 -1 Q-19 2 -16 2 L-7 2 M8 -5 L20 -6", GREY, 2)
    return _carrying(person, "on skates", blades, person)


def cable_car(rng: Random) -> Figure:
    """Draw a cable car that hangs from the origin."""
    passenger = head(rng, size=25)
    cabin = join(
        line("M0 0 L0 16", width=3),
        rect(-23, 14, 46, 48, rng.choice(BOLD), 10),
        rect(-17, 20, 34, 28, ICE, 5),
    )
    return _carrying(passenger, "in a cable car", cabin, passenger.at(0, 34), disc(0, 0, 3.5, SILVER))
