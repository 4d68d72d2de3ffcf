"""Districts with fields, pens and trees."""

from dataclasses import replace

from boards.art import amusements, animals, buildings, cast, landmarks, plants, rides
from boards.art.animals import Animals
from boards.art.emoji import any_emoji, emoji
from boards.art.figure import line, one_of, spread
from boards.art.palette import SAND, TAN, WOOD, darker, lighter
from boards.generator import grounds
from boards.generator.districts import vignettes
from boards.generator.districts.town import crowd
from boards.generator.land import Plot, blob
from boards.generator.stage import Stage


def field(stage: Stage, plot: Plot) -> None:
    """Draw rows of vegetables, some with one odd object among them."""
    rng, soil = stage.rng, stage.setting.soil
    grounds.patch(stage, plot, soil)
    rows = spread(0.12, 1.02, max(2, round(plot.height / 36)))
    for v, crop in zip(rows, rng.sample(cast.CROPS * 2, len(rows)), strict=True):
        curve, first, last = plot.inset(6).row(v)
        stage.paint(line(curve.points(first + 8, last - 8), darker(soil, 0.18), 8))
        for x in spread(first, last, round((last - first) / 29)):
            grown = emoji(crop if rng.random() < 0.95 else rng.choice("🐇🦔🐌🐥🐁"), rng.uniform(25, 31))
            stage.put_if_free(grown, (x, curve(x) + 2), rng.uniform(-14, 14), shadow=False)


def farm(stage: Stage, plot: Plot) -> None:
    rng, setting = stage.rng, stage.setting
    grounds.lawn(stage, plot, lighter(setting.lawn, 0.2))
    stage.put(landmarks.barn(rng), plot.at(0.17, 0.36))
    stage.put(landmarks.windmill(rng), plot.at(0.86, 0.38))
    stage.put(emoji("🚜", 80), plot.at(0.42, 0.4))
    field(stage, plot.part(0.56, 0.46, 0.98, 0.96))
    pen = plot.part(0.03, 0.52, 0.52, 0.95)
    grounds.lawn(stage, pen, darker(setting.lawn, 0.06))
    grounds.patch(stage, blob(rng, pen.at(0.3, 0.55), 52, 22), setting.soil)
    grounds.fence(stage, pen)
    stage.scatter(pen.part(0.08, -0.1, 0.92, 0.92), Animals(cast.FARM_ANIMALS, 0.6), overlap=0.06)
    stage.forbid_standing(pen.outline())
    farmer = replace(
        vignettes.people_with(stage, holding="🥕🪣🧺🌽🥚🌻"), hats=("sun hat", "cowboy hat", "cap")
    )
    stage.scatter(
        plot, one_of((3, farmer), (4, Animals(cast.POULTRY)), (1, animals.family), (1, animals.tower))
    )


def forest(stage: Stage, plot: Plot) -> None:
    rng, setting = stage.rng, stage.setting
    grounds.lawn(stage, plot, darker(setting.lawn, 0.16))
    x, y = plot.at(0.45, 0.64)
    clearing = blob(rng, (x, y - 8), 150, 66)
    grounds.sand(stage, clearing, lighter(setting.soil, 0.45))
    vignettes.camp(stage, (x, y + 16))
    for dx in (-140, 145):
        stage.put(buildings.tent(rng), (x + dx, y - 26))
    stage.forbid_standing(clearing)
    stage.put_if_free(buildings.fruit_house(rng), plot.at(0.85, 0.95))
    stage.scatter(plot, Animals(cast.WOODLAND_ANIMALS), abs(plot.width) / 55)
    stage.scatter(plot, setting.people, 7)
    stage.scatter(plot, stage.lost_thing, 4, tilt=30)
    stage.scatter(
        plot.part(0, 0.14, 1, 0.45), one_of((1, setting.tree), (1, setting.wild_tree)), overlap=0.45, tilt=3
    )
    stage.scatter(
        plot.part(0, 0.14, 1, 1), one_of((1, setting.tree), (1, setting.wild_tree)), overlap=0.14, tilt=3
    )
    stage.scatter(plot, one_of((3, plants.toadstool), (1, plants.bug)), 16, overlap=0.2)


def park(stage: Stage, plot: Plot) -> None:
    rng, setting = stage.rng, stage.setting
    grounds.lawn(stage, plot, setting.lawn)
    lake = blob(rng, plot.at(0.32, 0.42), abs(plot.width) * 0.26, plot.height * 0.24)
    grounds.pond(stage, lake)
    stage.scatter(lake, rides.rowing_boat, 2, afloat=True)
    stage.scatter(
        lake,
        one_of((3, Animals(cast.WATER_BIRDS, scale=0.8)), (2, any_emoji("🪷", 22, 28))),
        12,
        afloat=True,
        overlap=0,
    )
    vignettes.picnic(stage, plot.at(0.78, 0.5))
    vignettes.queue(stage, plot.part(0.24, 0, 0.9, 1).row(0.94))
    stage.put_if_free(buildings.stall(rng), plot.at(0.13, 0.94))
    stage.scatter(plot.part(0, 0, 1, 0.3), setting.tree, 6, overlap=0.25)
    stage.scatter(plot, one_of((1, amusements.seesaw), (1, amusements.trampoline)), 2)
    crowd(stage, plot)


def zoo(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    grounds.paving(stage, plot, stage.setting.paving)
    habitats = [
        (SAND, "🦒🦓🐘🦏"),
        ("#a9d67c", "🐅🐆🦍🐒🦚"),
        ("#bfe8f7", "🐧🦭🐧"),
        ("#f2cf8d", "🐪🐫🦘🦙"),
        ("#8fd6c8", "🦛🐊🦩🐢"),
    ]
    pens = [plot.part(left, top, left + 0.45, top + 0.33) for left in (0.03, 0.52) for top in (0.07, 0.64)]
    for pen, (colour, kinds) in zip(pens, rng.sample(habitats, 4), strict=True):
        grounds.sand(stage, pen.outline(), colour)
        grounds.fence(stage, pen, TAN)
        stage.scatter(pen.part(0.1, -0.1, 0.9, 0.88), Animals(kinds, 0.75, scale=0.92), 7, overlap=0.1)
        stage.scatter(pen, plants.bush, 2)
        stage.forbid_standing(pen.outline())
    stage.line_up(plot.row(0.56), stage.stream(stage.setting.people), (-2, 14), upright=True)
    crowd(stage, plot)


def dinosaur_valley(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    grounds.lawn(stage, plot, "#d5d977")
    stage.put(landmarks.volcano(rng), plot.at(0.3, 0.42))
    swamp = blob(rng, plot.at(0.7, 0.7), 105, 46)
    grounds.pond(stage, swamp, "#7fd3c0", WOOD)
    stage.scatter(swamp, one_of((1, rides.bathtub), (2, Animals("🐊🦛"))), 3, afloat=True)
    stage.scatter(plot, animals.dinosaur, abs(plot.width) / 70)
    stage.scatter(plot, stage.lost_thing, 3, tilt=30)
    stage.scatter(plot, plants.palm, 7, overlap=0.15)
    explorer = replace(vignettes.people_with(stage, holding="📷🦴🥚🔍🪏"), hats=("sun hat", "cowboy hat"))
    stage.scatter(plot, one_of((3, explorer), (2, Animals("🦣🦤🐢🐍")), (1, any_emoji("🪺🦴🥚", 24, 32))))


def orchard(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    grounds.lawn(stage, plot, lighter(stage.setting.lawn, 0.12))
    stage.line_up(plot.row(0.24), stage.stream(stage.setting.tree), (-8, 10), upright=True)
    bed = plot.part(0.04, 0.62, 0.4, 0.95)
    grounds.patch(stage, bed, stage.setting.soil)
    for v, kind in zip((0.33, 0.63, 0.93), rng.sample(cast.FLOWERS, 3), strict=True):
        stage.line_up(bed.inset(5).row(v), stage.stream(any_emoji(kind, 28, 33)), (0, 3), shadow=False)
    vignettes.picnic(stage, plot.at(0.72, 0.82))
    vignettes.tug_of_war(stage, plot.at(0.4, 0.52))
    stage.scatter(plot, one_of((1, animals.rider), (1, animals.family), (1, amusements.seesaw)), 4)
    stage.scatter(
        plot,
        one_of((3, vignettes.people_with(stage, holding=cast.FRUIT + "🧺🍯")), (1, stage.setting.animal)),
    )
