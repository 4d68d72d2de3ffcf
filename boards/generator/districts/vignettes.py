"""Small groups of figures, such as a parade or a picnic, that many districts use."""

from dataclasses import replace
from itertools import chain, islice

from boards.art import cast, landmarks
from boards.art.animals import Animals
from boards.art.emoji import emoji
from boards.art.figure import Figure, Point, join, line, polar, rect, shape, spread, tube
from boards.art.palette import BOLD, BRIGHT, TAN, WHITE, WOOD, lighter
from boards.art.people import People
from boards.generator.land import Curve, blob
from boards.generator.stage import Stage


def people_with(
    stage: Stage, *, sit: bool = False, holding: str | None = None, shirt: str | None = None
) -> People:
    """Return a maker of the theme's people, with a given pose, shirt or thing to hold."""
    people = replace(stage.setting.people, shirt=shirt)
    if holding is not None:
        people = replace(people, things=holding, thing_chance=1 if holding else 0)
    return replace(people, legs=("sit",)) if sit else people


def picnic(stage: Stage, spot: Point) -> None:
    rng, (x, y) = stage.rng, spot
    colour = lighter(rng.choice(BOLD), 0.15)
    checks = (line([(u * 0.82, -24), (u, 24)], colour, 9, "9.6 9.6") for u in spread(-66, 66, 6))
    stage.paint(join(shape("M-54 -24 L54 -24 L66 24 L-66 24", WHITE), *checks).at(x, y))
    stage.put(people_with(stage, sit=True)(rng).flipped(), (x - 56, y + 2), shadow=False)
    stage.put(people_with(stage, sit=True)(rng), (x + 58, y + 4), shadow=False)
    stage.put(Animals("🐢🐕🦆🐖🐊", scale=0.8)(rng), (x, y - 20), shadow=False)
    for dx, food in zip((-24, 0, 24), rng.sample(cast.PICNIC, 3), strict=True):
        stage.put(emoji(food, 22), (x + dx, y + rng.uniform(8, 21)), shadow=False)
    stage.reserve(blob(rng, spot, 92, 48))


def camp(stage: Stage, spot: Point) -> None:
    x, y = spot
    stage.put(landmarks.campfire(stage.rng), spot)
    for degrees in (-5, 185, 235, 305):
        dx, dy = polar(66, degrees)
        camper = people_with(stage, sit=True, holding="🌭🎸🍡🪕🌽🥨")(stage.rng)
        stage.put(camper.flipped() if dx < 0 else camper, (x + dx, y + dy * 0.6))


def parade(stage: Stage, row: tuple[Curve, float, float]) -> None:
    """Add a marching band in uniform, with an animal at its head."""
    rng = stage.rng
    band = replace(people_with(stage, holding=cast.INSTRUMENTS, shirt=rng.choice(BOLD)), legs=("walk",))
    marchers = chain([Animals("🐘🪿🦒🐧🐫", 1)(rng)], stage.stream(band))
    stage.line_up(row, marchers, (0, 3), heading_right=rng.random() < 0.5)
    _clear_space(stage, row)


def _clear_space(stage: Stage, row: tuple[Curve, float, float]) -> None:
    """Keep other figures away from a group, so that it can be seen."""
    curve, first, last = row
    stage.reserve([*(curve - 74).points(first, last), *(curve + 14).points(last, first)])


def queue(stage: Stage, row: tuple[Curve, float, float]) -> None:
    """Add a queue of ever smaller animals."""
    kinds = ("🐘🦒🦛", "🦓🐄🦙", "🐖🐑🐩", "🐧🪿🦩", "🦆🐢🐈", "🐌")
    stage.line_up(row, (Animals(kind, 0.7, scale=0.9)(stage.rng) for kind in kinds), (0, 3))
    _clear_space(stage, row)


def tug_of_war(stage: Stage, spot: Point) -> None:
    """Add a tug of war between a whole team and one small animal."""
    rng, (x, y) = stage.rng, spot
    team = replace(people_with(stage, holding="", shirt=rng.choice(BOLD)), legs=("walk",))
    for step, puller in enumerate(islice(stage.stream(team), 3)):
        stage.put(puller, (x + 10 + 36 * step, y), rng.uniform(12, 24))
    stage.add_prop(
        tube(f"M{x - 74} {y - 16} L{x + 104} {y - 23} Q{x + 122} {y - 20} {x + 124} {y}", TAN, 1.8),
        depth=y + 1,
    )
    stage.put(Animals("🐌🐢🦆", 1)(rng), (x - 86, y + 2))
    _clear_space(stage, (Curve(y), x - 110, x + 125))


def washing_line(stage: Stage, spot: Point) -> None:
    rng = stage.rng
    washing = (emoji(item, 26, ("#92d3f5", rng.choice(BRIGHT))) for item in rng.sample("👕👖🧦👗🩳🐟🧸", 4))
    hung = (item.at(x, item.height - 50) for item, x in zip(washing, spread(-58, 58, 4), strict=True))
    stage.put_if_free(
        join(tube("M-62 0 L-62 -56 M62 0 L62 -56", WOOD, 2), line("M-62 -54 Q0 -46 62 -54"), *hung),
        spot,
        shadow=False,
    )


def sunbather(stage: Stage) -> Figure:
    rng = stage.rng
    lying = replace(people_with(stage, holding="📖🍦🍉🥥"), legs=("stand",), thing_chance=0.5)(rng)
    towel = join(
        rect(-22, -72, 44, 78, lighter(rng.choice(BRIGHT), 0.3), 3),
        line("M-21 -66 L21 -66 M-21 0 L21 0", WHITE, 3),
    )
    return (
        join(towel, lying)
        .centred()
        .turned(rng.uniform(55, 80))
        .at(0, -28)
        .named(f"{lying.name} on a towel", "towel")
    )
