"""Districts with houses and paving."""

from dataclasses import replace

from boards.art import amusements, animals, buildings, cast, landmarks, plants, rides
from boards.art.animals import Animals
from boards.art.emoji import any_emoji, emoji
from boards.art.figure import Figure, join, line, one_of, oval, rect, shape
from boards.art.hats import ROYAL_HATS
from boards.art.palette import BOLD, TAN, WATER, WHITE, blend, darker, lighter
from boards.generator import grounds
from boards.generator.districts import vignettes
from boards.generator.districts.vignettes import people_with
from boards.generator.land import Plot, blob
from boards.generator.stage import Stage


def crowd(stage: Stage, where: Plot) -> None:
    setting = stage.setting
    stage.scatter(where, stage.lost_thing, 3, tilt=30)
    share = setting.animal_share
    stage.scatter(where, one_of((1 - share, setting.people), (share, setting.animal)))


def _terrace(stage: Stage, plot: Plot, depth: float) -> None:
    _, first, last = plot.row(0.3)
    stage.line_up((plot.top + depth, first, last), stage.stream(stage.setting.house), (-10, -4), upright=True)


def market(stage: Stage, plot: Plot) -> None:
    grounds.paving(stage, plot, blend(stage.setting.paving, "#f7c9a8", 0.5))
    _terrace(stage, plot, 128)
    stage.put(landmarks.fountain(stage.rng), plot.at(0.78, 0.72))
    stage.line_up(plot.part(0.02, 0, 0.64, 1).row(0.74), stage.stream(buildings.stall), (8, 26), upright=True)
    crowd(stage, plot)


def village(stage: Stage, plot: Plot) -> None:
    setting = stage.setting
    grounds.lawn(stage, plot, lighter(setting.lawn, 0.15))
    lane = plot.part(0, 0.32, 1, 0.6)
    grounds.paving(stage, lane, setting.paving)
    _terrace(stage, plot, 120)
    vignettes.parade(stage, lane.part(0.04, 0, 0.85, 1).row(0.85))
    stage.put(buildings.fruit_house(stage.rng), plot.at(0.14, 0.93))
    stage.put(buildings.fruit_house(stage.rng), plot.at(0.86, 0.95))
    vignettes.washing_line(stage, plot.at(0.46, 0.86))
    stage.scatter(plot.part(0, 0.65, 1, 1), setting.tree, 2)
    crowd(stage, plot)


def fair(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    grounds.sand(stage, plot, blend(stage.setting.paving, "#ffe08a", 0.6))
    stage.put(amusements.ferris_wheel(rng), plot.at(0.22, 0.62))
    stage.put(amusements.big_top(rng), plot.at(0.72, 0.36))
    stage.put(amusements.carousel(rng), plot.at(0.8, 0.94))
    grounds.bunting(stage, plot.at(0.44, 0.42), plot.at(0.97, 0.52))
    stage.put_if_free(buildings.stall(rng), plot.at(0.12, 0.96))
    stage.scatter(plot, one_of((1, animals.tower), (1, animals.rider), (1, amusements.trampoline)), 3)
    stage.scatter(plot, replace(stage.setting.people, things="🎈🎈🎈🍭🍿🍦🧸🍩", thing_chance=0.9), 22)
    crowd(stage, plot)


def concert(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    grounds.lawn(stage, plot, darker(stage.setting.lawn, 0.05))
    x, y = plot.at(0.5, 0.36)
    stage.put(amusements.bandstand(rng), (x, y))
    for dx in (-70, -12, 40, 92):
        stage.put(
            people_with(stage, holding=cast.INSTRUMENTS)(rng), (x + dx, y - 22), depth=y + 1, shadow=False
        )
    floor = plot.part(0.25, 0.42, 0.75, 0.72)
    for column in range(8):
        for row in range(4):
            tile = floor.part(column / 8, row / 4, (column + 1) / 8, (row + 1) / 4)
            stage.paint(shape(tile.outline(), lighter(rng.choice(BOLD), 0.4), WHITE))
    stage.scatter(
        floor,
        one_of((2, replace(stage.setting.people, legs=("run",))), (1, stage.setting.animal)),
        8,
        tilt=28,
        overlap=0,
    )
    stage.forbid_standing(floor.outline())
    stage.scatter(plot.part(0, 0.1, 1, 0.4), stage.setting.tree, 4)
    stage.put_if_free(buildings.stall(rng), plot.at(0.11, 0.66))
    crowd(stage, plot)


def football(stage: Stage, plot: Plot) -> None:
    rng, colour = stage.rng, darker(stage.setting.lawn, 0.1)
    grounds.paving(stage, plot, stage.setting.paving)
    pitch = plot.part(0.04, 0.27, 0.96, 0.96)
    for stripe in range(9):
        paint = lighter(colour, 0.14) if stripe % 2 else colour
        stage.paint(shape(pitch.part(stripe / 9, 0, (stripe + 1) / 9, 1).outline(), paint, paint))
    for marked in (
        pitch.part(0.02, 0.04, 0.5, 0.96),
        pitch.part(0.5, 0.04, 0.98, 0.96),
        pitch.part(0.02, 0.28, 0.15, 0.72),
        pitch.part(0.85, 0.28, 0.98, 0.72),
    ):
        stage.paint(line([*marked.outline(), marked.at(0, 0)], WHITE, 3))
    stage.paint(oval(*pitch.at(0.5, 0.5), 48, 34, "none", WHITE))
    for u in (0.02, 0.98):
        x, y = pitch.at(u, 0.66)
        stage.add_prop((_goal() if x < pitch.at(0.5, 0.5)[0] else _goal().flipped()).at(x, y), depth=y - 80)
        stage.put(Animals("🐙🐘🦒🦍", 0.7, scale=0.9)(rng), pitch.at(0.5 + (u - 0.5) * 0.88, 0.6))
    stage.put(emoji(rng.choice("⚽⚽🍉"), 24), pitch.at(0.46, 0.55))
    for v in (0.1, 0.23):
        stage.line_up(plot.row(v), stage.stream(people_with(stage, sit=True)), (-4, 6), upright=True)
    for shirt in rng.sample(BOLD, 2):
        team = replace(people_with(stage, holding="", shirt=shirt), legs=("run",))
        stage.scatter(pitch, team, abs(pitch.width) * pitch.height / 17_000, tilt=20, overlap=0)
    stage.scatter(pitch, stage.setting.animal, 3)
    stage.scatter(pitch, stage.lost_thing, 2, tilt=30)
    stage.forbid_standing(pitch.outline())


def _goal() -> Figure:
    net = (line([(-22, y), (0, y - 6)], WHITE, 1) for y in range(-96, 1, 8))
    return join(
        *net,
        line("M-22 0 L-22 -96 M-15 -2 L-15 -98 M-8 -4 L-8 -100", WHITE, 1),
        line("M0 0 L0 -102", WHITE, 5),
    )


def building_site(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    grounds.sand(stage, plot, lighter(stage.setting.soil, 0.3))
    grounds.patch(stage, blob(rng, plot.at(0.3, 0.72), 90, 38), darker(stage.setting.soil, 0.1))
    x, y = plot.at(0.55, 0.55)
    stage.put(landmarks.crane(rng), (x, y))
    stage.put(stage.setting.house(rng), plot.at(0.86, 0.36))
    stage.put(emoji("🦖", 76), plot.at(0.3, 0.76))
    bricks = [
        rect(24 * column + 12 * row - 60, -11 * row - 11, 24, 11, "#d9704f")
        for row in range(4)
        for column in range(5 - row)
    ]
    stage.put_if_free(join(*bricks), plot.at(0.78, 0.8))
    builder = replace(people_with(stage, holding=cast.TOOLS), hats=("hard hat",), hat_chance=1)
    stage.scatter(plot, any_emoji("🚜🚚🛻", 78, 92), 3)
    stage.scatter(plot, any_emoji("🚧🧱🪵🛢🪜🪨", 30, 44), 12)
    stage.scatter(plot, one_of((4, builder), (1, Animals("🐘🦫🦛🦍🐫🐢", 1, ("hard hat",)))))


def lido(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    grounds.paving(stage, plot, "#fbe9dc")
    pool = plot.part(0.06, 0.3, 0.72, 0.92).outline(36)
    grounds.pond(stage, pool, lighter(WATER, 0.1), WHITE)
    stage.line_up(
        plot.part(0.05, 0, 0.6, 1).row(0.16), stage.stream(buildings.beach_hut), (-2, 2), upright=True
    )
    x, y = plot.at(0.72, 0.55)
    stage.paint(rect(x - 46, y - 8, 92, 13, TAN, 4))
    stage.put(Animals("🐘🦛🐄", 1, scale=0.85)(rng), (x, y - 3))
    swimmers = one_of((5, rides.swim_ring), (1, rides.bathtub), (2, Animals("🦆🦢🐊🦭🐙", scale=0.9)))
    stage.scatter(pool, swimmers, afloat=True, overlap=0.02)
    stage.scatter(plot, amusements.parasol, 3)
    stage.scatter(plot, lambda _: vignettes.sunbather(stage), 3, tilt=0)
    stage.scatter(plot, plants.palm, 2)
    crowd(stage, plot)


def castle(stage: Stage, plot: Plot) -> None:
    rng, setting = stage.rng, stage.setting
    grounds.lawn(stage, plot, lighter(setting.lawn, 0.08))
    x, y = plot.at(0.42, 0.5)
    grounds.pond(stage, blob(rng, (x, y - 6), 178, 62), bank=darker(setting.lawn, 0.12))
    grounds.patch(stage, blob(rng, (x, y - 16), 140, 32), setting.lawn)
    stage.paint(shape([(x - 18, y), (x + 18, y), (x + 26, y + 66), (x - 26, y + 66)], TAN))
    stage.put(landmarks.castle(rng), (x, y))
    stage.put(Animals("🐊", 1)(rng), (x - 88, y + 44), shadow=False)
    stage.put(animals.family(rng), (x + 96, y + 42), shadow=False)
    stage.put_if_free(emoji("🐉", 104), plot.at(0.87, 0.42))
    vignettes.tug_of_war(stage, plot.at(0.5, 0.92))
    royal = replace(setting.people, hats=ROYAL_HATS, hat_chance=1)
    stage.scatter(plot, lambda rng: animals.rider(rng, who=replace(royal, legs=("none",))), 4)
    stage.scatter(plot, setting.tree, 4)
    stage.scatter(plot, one_of((4, royal), (1, setting.animal)))


def high_street(stage: Stage, plot: Plot) -> None:
    grounds.paving(stage, plot, darker(stage.setting.paving, 0.04))
    _terrace(stage, plot, 140)
    stage.line_up(plot.part(0.3, 0, 1, 1).row(0.9), stage.stream(buildings.house), (-10, -4), upright=True)
    stage.scatter(plot, stage.setting.tree, 3)
    crowd(stage, plot)
