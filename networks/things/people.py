"""People in pen and ink, in any pose: what the crowds of seek-and-find books are made of."""

from random import Random

from boards.art.figure import Figure, Point, disc, join, line, oval, polar, rect, shape, spread, tube
from boards.art.hats import ANY_HAT, hat
from boards.art.palette import BRIGHT, BROWN, GREY, INK, NAVY, PASTEL, RED, SLATE, WHITE, YELLOW

_SKINS = ("#ffd9c0", "#f8c0a0", "#f0a878", "#ffe8e0", "#c88860", "#8a6048")
_CLOTHES = (*BRIGHT, *PASTEL[:4], RED, WHITE, WHITE, GREY, SLATE, NAVY, BROWN)
_HAIR = (INK, BROWN, YELLOW, "#c8602a", GREY, WHITE)


def person(rng: Random) -> Figure:
    skin = rng.choice(_SKINS)
    shirt, trousers = (skin if rng.random() < 0.2 else rng.choice(_CLOTHES) for _ in range(2))
    half, back, leg = rng.uniform(4.5, 10), rng.uniform(17, 26), rng.uniform(7, 14)
    lively, lean = rng.choice((8, 18, 40)), rng.gauss(0, 3)
    thigh = 165 if rng.random() < 0.12 else 90
    legs, arms, shoe = [], [], rng.choice((INK, BROWN, skin, WHITE, RED))
    for side in (-1, 1):
        limb = _limb(rng, (side * half * 0.45, 0), rng.gauss(thigh - side * lively / 2, lively), leg, lively)
        legs += [tube(limb, trousers, rng.uniform(3, 6)), oval(limb[2][0] - 2, limb[2][1] + 1, 4.2, 2, shoe)]
        bearing = 90 - side * abs(rng.gauss(10, 2 * lively))
        limb = _limb(rng, (lean + side * half * 0.8, 3 - back), bearing, back * 0.45, 45)
        arms.append(join(tube(limb, shirt, rng.uniform(2.4, 4)), disc(*limb[2], 2.2, skin)))
    hem, flare = (rng.uniform(6, 1.7 * leg), rng.uniform(1, 1.6)) if rng.random() < 0.35 else (2, 1)
    waist = half * rng.uniform(0.8, 1.4)
    body = shape(
        f"M{lean - half * 0.8} {-back} L{lean + half * 0.8} {-back} Q{waist} {-back / 2} {half * flare} "
        f"{hem} L{-half * flare} {hem} Q{-waist} {-back / 2} {lean - half * 0.8} {-back}",
        shirt,
    )
    stripe, belt = rng.choice(_CLOTHES), rng.choice(_CLOTHES)
    trim = [
        *(
            line([(-half * 0.8, y), (half * 0.8, y)], stripe, 2)
            for y in spread(-back, 0, rng.choice((0, 0, 0, 4)))
        ),
        rect(-half, -4, 2 * half, rng.uniform(3, 9), belt, 1) if rng.random() < 0.5 else None,
        *(_crease(rng, half, back) for _ in range(rng.randrange(5))),
    ]
    radius = rng.uniform(4.8, 8.5)
    head = _head(rng, skin).scaled(radius / 7).turned(rng.gauss(0, 12)).at(lean * 1.3, -back - radius * 0.8)
    return join(arms[0], *legs, body, *trim, head, arms[1])


def _limb(rng: Random, start: Point, bearing: float, length: float, bend: float) -> list[Point]:
    points = [start]
    for degrees in (bearing, rng.gauss(bearing, bend)):
        across, down = polar(length, degrees)
        points.append((points[-1][0] + across, points[-1][1] + down))
    return points


def _crease(rng: Random, half: float, back: float) -> Figure:
    x, y = rng.uniform(-half, half) * 0.7, -rng.uniform(5, back)
    return line([(x, y), (x + rng.gauss(0, 2), y + rng.uniform(2, 9))], width=0.9)


def _head(rng: Random, skin: str) -> Figure:
    hair, turn = rng.choice(_HAIR), rng.uniform(-3, 0)
    face = join(
        oval(0, 0, 6, 7.2, skin),
        *(disc(turn + x, -1, 0.5, INK) for x in (-1.8, 1.8)),
        line([(turn, -0.5), (turn * 2 - 1.5, 1.8), (turn, 2.2)], width=0.9),
        line(f"M{turn - 2} 4 Q{turn} {rng.uniform(3, 7)} {turn + 3} 3.5", width=0.9),
    )
    curls = (
        disc(*polar(6, rng.uniform(-160, 20)), rng.uniform(2, 3.5), hair) for _ in range(rng.randrange(8))
    )
    return join(
        oval(2, 2, 7, rng.uniform(6, 11), hair) if rng.random() < 0.3 else None,
        face if rng.random() < 0.85 else oval(0, 0, 6.3, 7, hair),
        shape("M-6 -3 Q-5 -10 2 -8 Q9 -6 6 2 Q3 -6 -6 -3", hair),
        *curls,
        hat(rng, ANY_HAT).scaled(rng.uniform(0.45, 0.7)).at(0, -4) if rng.random() < 0.45 else None,
    )
