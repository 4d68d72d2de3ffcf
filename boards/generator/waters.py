"""The beach, the sea from above, and the sea from within."""

from dataclasses import replace

from boards.art import amusements, animals, buildings, cast, landmarks, plants, rides
from boards.art.animals import Animals
from boards.art.emoji import any_emoji
from boards.art.figure import Maker, disc, line, one_of, shape, spread
from boards.art.hats import SUMMER_HATS, WARM_HATS
from boards.art.palette import SAND, WATER, WHITE, lighter
from boards.generator import grounds
from boards.generator.districts import vignettes
from boards.generator.land import Curve, Plot, blob
from boards.generator.stage import Outline, Stage


def beach(stage: Stage, plot: Plot) -> None:
    rng, width = stage.rng, stage.width
    for start in (rng.uniform(0.02, 0.3), rng.uniform(0.55, 0.8)):
        stage.line_up(
            plot.part(start, 0, start + 0.14, 1).row(0.26),
            stage.stream(buildings.beach_hut),
            (0, 3),
            upright=True,
        )
    vignettes.picnic(
        stage, next(spot for u in (0.48, 0.4, 0.56) if stage.is_dry(spot := plot.at(u, 0.5), 110))
    )
    stage.scatter(plot.part(0, 0, 1, 0.4), plants.palm, width / 330)
    stage.scatter(plot, amusements.parasol, width / 260)
    stage.scatter(plot, lambda _: vignettes.sunbather(stage), width / 260, tilt=0)
    stage.scatter(plot, amusements.sandcastle, width / 500)
    stage.scatter(plot, stage.lost_thing, width / 500, tilt=30)
    bather = replace(stage.setting.people, things=cast.BEACH_THINGS, hats=SUMMER_HATS)
    stage.scatter(plot, one_of((6, bather), (2, Animals("🐧🦭🐢🐪🦩🐕🐙", 0.8, SUMMER_HATS))), width / 50)
    stage.scatter(
        plot,
        one_of((3, any_emoji(cast.SHORE_LIFE + "🪣🏐", 22, 34)), (1, animals.starfish)),
        width / 45,
        tilt=40,
    )


def sea(stage: Stage, shore: Curve, shallow: str = WATER, deep: str = "#3f9fdc") -> Plot:
    water = stage.band(shore, stage.height + 30)
    surf = (shore + Curve.wavy(stage.rng, -4, 5, 90)).points(-30, stage.width + 30, 6)
    grounds.layers(stage, water, shallow, deep, 5)
    stage.paint(
        line(surf, WHITE, 12), line([(x + 20, y + 22) for x, y in surf], lighter(shallow, 0.6), 4, "70 26")
    )
    grounds.ripples(stage, water, shallow)
    stage.forbid_standing(water.outline())
    return water


def _land_on(stage: Stage, ground: Outline, make: Maker, count: int) -> None:
    stage.scatter(ground, make, count, afloat=True, overlap=0.12)
    stage.reserve(ground)


def fill_sea(stage: Stage, water: Plot) -> None:
    rng, width = stage.rng, stage.width
    slots = rng.sample((0.12, 0.37, 0.62, 0.87), 4)
    jetty, rock, isle, ship = sorted(slots, key=lambda u: not stage.is_dry(water.at(u, -0.15), 70))
    x, y = water.at(rock, 0.68)
    ground = grounds.island(stage, (x, y), 115, "#c9c4c9")
    stage.put(landmarks.lighthouse(rng), (x, y))
    _land_on(stage, ground, Animals("🦭🐧", 0.8), 4)
    x, y = water.at(isle, 0.62)
    ground = grounds.island(stage, (x, y), 135, SAND)
    stage.put(plants.palm(rng), (x, y - 14))
    _land_on(
        stage,
        ground,
        replace(stage.setting.people, hats=("pirate hat",), hat_chance=1, things="🪏🗺🦜💎🥥"),
        4,
    )
    stage.put(landmarks.pirate_ship(rng), water.at(ship, 0.82), shadow=False)
    x, y = water.at(jetty, 0)
    deck = grounds.pier(stage, (x, y - 24), min(200, (stage.height - y) * 0.7))
    _land_on(stage, deck, vignettes.people_with(stage, holding="🎣🐟👢🦀"), 3)
    shallows, deep = water.part(0, 0.08, 1, 0.45), water.part(0, 0.3, 1, 1)
    stage.scatter(deep, rides.sailing_boat, width / 520, afloat=True)
    stage.scatter(deep, Animals(cast.WHALES, scale=1.15), width / 600, afloat=True, tilt=20)
    stage.scatter(
        shallows, one_of((3, rides.swim_ring), (2, rides.surfer)), width / 130, afloat=True, tilt=14
    )
    boats = one_of(
        (3, rides.rowing_boat), (2, rides.bathtub), (1, rides.submarine), (4, Animals(cast.SEA_ANIMALS, 0.9))
    )
    stage.scatter(deep, boats, width / 85, afloat=True, tilt=14, overlap=0.02)
    stage.scatter(
        deep,
        one_of((2, animals.fish), (1, any_emoji(cast.FISH + "🛟", 26, 40))),
        width / 40,
        afloat=True,
        tilt=35,
        overlap=0,
    )


def fill_polar_sea(stage: Stage, water: Plot) -> None:
    rng = stage.rng
    for u in spread(0, 1, round(stage.width / 330)):
        floe = blob(rng, water.at(u, rng.uniform(0.35, 0.7)), rng.uniform(70, 110), rng.uniform(26, 36))[::4]
        stage.paint(shape([(x, y + 11) for x, y in floe], "#a9dff5"), shape(floe, WHITE))
        _land_on(
            stage,
            floe,
            one_of((3, Animals("🐧🐧🦭", 0.8, WARM_HATS)), (1, stage.setting.people), (1, animals.snowman)),
            3,
        )
    swimming = one_of(
        (2, Animals(cast.WHALES)), (2, rides.rowing_boat), (1, rides.bathtub), (1, rides.submarine)
    )
    stage.scatter(water.part(0, 0.1, 1, 1), swimming, stage.width / 105, afloat=True, tilt=14, overlap=0)
    stage.scatter(
        water.part(0, 0.1, 1, 1),
        one_of((3, animals.fish), (1, any_emoji("🧊", 22, 34))),
        stage.width / 50,
        afloat=True,
        tilt=35,
        overlap=0,
    )


def open_water(stage: Stage, surface: Curve, bed: Curve) -> Plot:
    rng, water = stage.rng, stage.band(surface, bed)
    grounds.layers(stage, water, "#8fe0f0", "#3aa5d6", 7, swell=16)
    stage.paint(line(surface.points(-30, stage.width + 30, 6), WHITE, 7))
    for x in spread(0, stage.width, 8):
        beam = [(x, surface(x)), (x + 70, surface(x + 70)), (x - 20, bed(x) + 50), (x - 190, bed(x) + 50)]
        stage.paint(shape(beam, WHITE, "none").faded(0.11))
    stage.paint(*(disc(x, y, rng.uniform(2, 6), "none", "#dff7fd") for x, y in stage.spots(water, 60)))
    return water


def fill_open_water(stage: Stage, water: Plot) -> None:
    rng, width = stage.rng, stage.width
    boats = one_of(
        (3, rides.rowing_boat),
        (2, rides.sailing_boat),
        (2, rides.bathtub),
        (2, rides.swim_ring),
        (2, rides.surfer),
    )
    stage.line_up((water.top + 3, 10, width), stage.stream(boats), (10, 70), shadow=False)
    depths = water.part(0, 0.1, 1, 0.97)
    for u in spread(0, 1, round(width / 480)):
        x, y = depths.at(u, rng.uniform(0.2, 0.8))
        member, heading = animals.fish(rng), rng.uniform(-25, 25)
        member = member.flipped() if rng.random() < 0.5 else member
        for spot in stage.spots(blob(rng, (x, y), 125, 62), 40):
            stage.put_if_free(member, spot, heading, shadow=False)
    stage.scatter(depths, Animals(cast.WHALES + "🦈🐋", scale=1.7), width / 600, afloat=True, tilt=15)
    stage.scatter(depths, stage.lost_thing, width / 300, afloat=True, tilt=50, overlap=0)
    stage.scatter(depths, rides.submarine, width / 280, afloat=True, tilt=15)
    stage.scatter(
        depths,
        one_of((3, stage.setting.people), (3, stage.setting.animal)),
        width / 27,
        afloat=True,
        tilt=55,
        overlap=0.02,
    )
    stage.scatter(
        depths,
        one_of((1, animals.fish), (1, any_emoji(cast.FISH + "🪼🦐", 26, 44))),
        width / 22,
        afloat=True,
        tilt=30,
        overlap=0,
    )
