"""Painted ground: lawns, paving, water, fences, and the roads and rails that traffic follows."""

from itertools import chain, islice

from boards.art import rides
from boards.art.figure import Figure, Maker, Point, disc, join, line, oval, rect, shape, spread, tube
from boards.art.palette import BRIGHT, CREAM, SILVER, TAN, WATER, WHITE, WOOD, blend, darker, lighter
from boards.generator.land import Curve, Plot, blob
from boards.generator.stage import Outline, Stage

ROAD_HALF_WIDTH = 50


def patch(stage: Stage, where: Plot | Outline, colour: str) -> Outline:
    outline = where.outline(30) if isinstance(where, Plot) else where
    stage.paint(shape(outline, colour, darker(colour, 0.22)))
    return outline


def marks(stage: Stage, where: Plot | Outline, spacing: float, mark: Figure) -> None:
    """Repeat a small mark all over a ground."""
    stage.paint(*(mark.at(x, y) for x, y in stage.spots(where, spacing)))


def lawn(stage: Stage, where: Plot | Outline, colour: str) -> None:
    outline = patch(stage, where, colour)
    marks(stage, outline, 44, line("M-4 0 L-6 -5 M0 0 L0 -7 M4 0 L6 -5", darker(colour, 0.16), 1.4))
    marks(
        stage,
        outline,
        70,
        join(*(disc(x, y, 1.7, lighter(colour, 0.8), "none") for x, y in ((0, 0), (7, 3), (2, 8)))),
    )


def paving(stage: Stage, where: Plot | Outline, colour: str) -> None:
    stones = join(
        *(rect(x, y, 13, 6, darker(colour, 0.08), 3, "none") for x, y in ((-14, 0), (1, 0), (-7, -8)))
    )
    marks(stage, patch(stage, where, colour), 46, stones)


def sand(stage: Stage, where: Plot | Outline, colour: str) -> None:
    grains = join(*(disc(x, y, 1.2, darker(colour, 0.2), "none") for x, y in ((0, 0), (8, 3), (3, -5))))
    marks(stage, patch(stage, where, colour), 36, grains)


def ripples(stage: Stage, where: Plot | Outline, colour: str) -> None:
    marks(stage, where, 58, line("M-15 0 Q-7.5 7 0 0 Q7.5 7 15 0", lighter(colour, 0.5), 2))


def pond(stage: Stage, outline: Outline, colour: str = WATER, bank: str = CREAM) -> None:
    stage.paint(line([*outline, outline[0]], bank, 14), shape(outline, colour, darker(colour, 0.3)))
    ripples(stage, outline, colour)
    stage.forbid_standing(outline)


def layers(stage: Stage, band: Plot, first: str, last: str, count: int, swell: float = 9) -> None:
    """Paint wavy stripes that shade from one colour to another, for a sky or for deep water."""
    for index in range(count):
        top = band.top.towards(band.bottom, index / count)
        top += Curve.wavy(stage.rng, 0, swell if index else 0, 380)
        stage.paint(
            shape(
                stage.band(top, band.bottom + 60).outline(), blend(first, last, index / (count - 1)), "none"
            )
        )


def fence(stage: Stage, pen: Plot, colour: str = CREAM) -> None:
    """Draw a fence round a pen. Its near side stands in front of the figures, and the rest behind."""
    outline = pen.outline()
    stage.paint(railing([*outline, outline[0]], colour))
    near, first, last = pen.row(1)
    stage.add_prop(railing(near.points(first, last, 14), colour), depth=max(near(first), near(last)))


def railing(points: list[Point], colour: str = CREAM) -> Figure:
    rails = (tube([(x, y - rise) for x, y in points], colour, 1.4) for rise in (5, 12))
    return join(*rails, *(rect(x - 2, y - 17, 4, 17, colour, 1.5) for x, y in points[::2]))


def bunting(stage: Stage, start: Point, end: Point) -> None:
    def hanging(share: float) -> Point:
        x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        return x, y - 84 + 90 * share * (1 - share)

    count = round(abs(end[0] - start[0]) / 17)
    flags = (
        shape("M-6 0 L6 0 L0 14", BRIGHT[i * 3 % len(BRIGHT)]).at(*hanging(t))
        for i, t in enumerate(spread(0, 1, count))
    )
    poles = (tube([(x, y), (x, y - 86)], WHITE, 1.8) for x, y in (start, end))
    stage.add_prop(
        join(*poles, line([hanging(i / 20) for i in range(21)], width=1), *flags), depth=min(start[1], end[1])
    )


def tarmac(stage: Stage, middle: Curve, half_width: float, surface: str = "#8f93a3") -> None:
    points = middle.points(-40, stage.width + 40)
    kerb = lighter(stage.setting.paving)
    stage.paint(
        line(points, darker(kerb, 0.4), 2 * half_width + 2.5),
        line(points, kerb, 2 * half_width),
        line(points, surface, 2 * half_width - 18),
        line(points, WHITE, 3, "26 22"),
    )


def road(stage: Stage, middle: Curve, traffic: Maker, surface: str) -> None:
    rng = stage.rng
    tarmac(stage, middle, ROAD_HALF_WIDTH, surface)
    stage.forbid_scatter(stage.band(middle - 38, middle + 42).outline())
    for x in spread(0, stage.width, 3):
        x += rng.uniform(-200, 200)
        stripes = (rect(-22, y - 4, 44, 8, WHITE, 1, "none") for y in spread(-39, 39, 6))
        stage.paint(join(*stripes).turned(middle.angle(x)).at(x, middle(x)))
    for lane, gap in ((37, (14, 95)), (-7, (10, 70))):
        row = (middle + lane, rng.uniform(-30, 30), stage.width + 30)
        stage.line_up(row, stage.stream(traffic), gap, heading_right=lane > 0)


def railway(stage: Stage, track: Curve, cargo: Maker) -> None:
    rng, points = stage.rng, track.points(-40, stage.width + 40)
    rails = (tube([(x, y + offset) for x, y in points], SILVER, 1.6) for offset in (-8, 3))
    stage.paint(
        line(points, darker(stage.setting.paving, 0.1), 36),
        line([(x, y - 2) for x, y in points], WOOD, 25, "6 10"),
        *rails,
    )
    stage.forbid_scatter(stage.band(track - 20, track + 20).outline())
    heading_right = rng.random() < 0.5
    for start in (rng.uniform(0.02, 0.1) * stage.width, rng.uniform(0.52, 0.6) * stage.width):
        wagons = stage.stream(lambda rng: rides.wagon(rng, cargo))
        train = chain([rides.engine(rng)], islice(wagons, rng.randint(6, 8)))
        stage.line_up(
            (track + 3, start, start + stage.width * 0.38), train, (-4, -4), heading_right=heading_right
        )


def bridge(stage: Stage, way: Curve, x: float, half_width: float) -> None:
    """Paint the stonework below a road or railway where it crosses a river."""
    stone = "#d9c7b0"
    arch = shape("M-86 -4 L86 -4 L86 30 L46 30 C38 2 -38 2 -46 30 L-86 30", stone)
    stage.paint(
        join(oval(0, 24, 48, 18, darker(WATER, 0.3), "none"), arch)
        .at(0, half_width)
        .turned(way.angle(x))
        .at(x, way(x))
    )
    stage.paint(rect(-86, -half_width - 9, 172, 12, stone, 3).turned(way.angle(x)).at(x, way(x)))


def pier(stage: Stage, head: Point, length: float) -> Outline:
    x, y = head
    deck = [(x - 34, y), (x + 34, y), (x + 40, y + length), (x - 40, y + length)]
    posts = (rect(x + dx - 4, y + length - 4, 8, 22, WOOD, 2) for dx in (-32, 0, 32))
    planks = (
        line([(x - 34, level), (x + 34, level)], WOOD, 1)
        for level in spread(y, y + length, round(length / 11))
    )
    stage.paint(*posts, shape(deck, TAN), *planks)
    return deck


def island(stage: Stage, centre: Point, across: float, colour: str) -> Outline:
    outline = blob(stage.rng, centre, across, across * 0.36)
    stage.paint(
        line([*outline, outline[0]], lighter(WATER, 0.35), 34), line([*outline, outline[0]], WHITE, 10)
    )
    sand(stage, outline, colour)
    return outline
