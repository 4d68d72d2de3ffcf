"""Each theme's little scene: its painted ground, and what lives where."""

import re
from dataclasses import replace
from random import Random

from boards.art import animals, cast, plants
from boards.art.figure import Figure, Maker, disc, line, one_of, shape, spread
from boards.art.palette import ICE, SAND, TAN, WATER, WHITE, darker, lighter
from boards.generator import grounds, horizons, waters
from boards.generator.districts.elsewhere import crater
from boards.generator.districts.winter import FROZEN, SNOW_SHADE, snowfield
from boards.generator.land import Curve, Plot, blob
from boards.generator.little.arranging import Habitat, arrange
from boards.generator.little.things import sized, thing
from boards.generator.stage import Stage

_FLYING = "kite, helicopter, dove, red balloon, in a hot-air balloon, in an aeroplane, parachute"
_PLAYTHINGS = "🍦🍭🍕🧁🍌🥕🍓🎁📖📷🏀🏆🎺🥁🎸"


def _any(names: str) -> Maker:
    return one_of(*((1, thing(name)) for name in names.split(", ")))


_AIRCRAFT = _any("in a hot-air balloon, in an aeroplane")
_BOATS = _any("in a boat, in a sailing boat, in a swim ring, in a swim ring, in a bathtub")


def _children(stage: Stage, things: str = _PLAYTHINGS) -> Maker:
    """Return a maker of the theme's people, each known by what it holds: "fox with a drum"."""
    return sized(replace(stage.setting.people, things=things, thing_chance=1, hat_chance=0))


def _scenery(make: Maker, size: float) -> Maker:
    """Return a maker of figures that may be repeated, since they are no cards."""
    return sized(make, size, lambda _: "")


def _level(stage: Stage, share: float, swell: float = 0.012, rise: float = 0) -> Curve:
    """Return a gently waving line across the stage. All three measures are shares of its height."""
    height, slope = stage.height, 2 * rise * stage.height / stage.width
    return Curve.wavy(stage.rng, (share - rise) * height, swell * height, stage.width * 0.8, slope)


def _either_way(stage: Stage, plot: Plot) -> Plot:
    return plot.mirrored() if stage.rng.random() < 0.5 else plot


def _row(stage: Stage, curve: Curve) -> Plot:
    return stage.band(curve, curve + 10)


def _sky(stage: Stage, horizon: Curve, clearance: float, names: str, *colours: str) -> list[Habitat]:
    """Paint the sky, and return its habitats. What flies keeps `clearance` above the horizon."""
    horizons.sky(stage, horizon, *colours)
    return [
        Habitat(stage.band(0, 112), 1, "sun", motion="flies"),
        Habitat(stage.band(0, horizon - clearance), 3.4, names, _AIRCRAFT, "flies"),
    ]


def _hills(stage: Stage, horizon: Curve, colour: str) -> None:
    for rise, share in ((38, 0.45), (16, 0.2)):
        crest = horizon + Curve.wavy(stage.rng, -rise, 14, 420)
        tint = lighter(colour, share)
        stage.paint(shape(stage.band(crest, horizon + 60).outline(), tint, darker(tint)))


def seaside(stage: Stage) -> None:
    rng, side = stage.rng, stage.rng.choice((-1, 1))
    horizon, shore = Curve(stage.height * 0.25), _level(stage, 0.6, 0.018, side * 0.05)
    sky = _sky(stage, horizon, 16, _FLYING)
    sea, beach = stage.band(horizon, shore), stage.band(shore, stage.height + 30)
    grounds.layers(stage, sea, "#4aa8e0", lighter(WATER, 0.2), 5, swell=5)
    grounds.ripples(stage, sea.inset(14), WATER)
    x, y = stage.width * (0.5 + side * 0.4), horizon(0) + 58
    grounds.island(stage, (x, y), 62, "#c9c4c9")
    grounds.sand(stage, beach, SAND)
    surf = (shore + Curve.wavy(rng, 0, 4, 90)).points(-30, stage.width + 30, 6)
    stage.paint(line([(x, y + 9) for x, y in surf], darker(SAND, 0.06), 16), line(surf, WHITE, 10))
    open_sea = Plot(horizon + 26, shore - 16, Curve(x - side * 84), Curve(stage.width * (0.5 - side * 0.55)))
    sand = stage.band(shore + 50, stage.height)
    swimmers = "dolphin, octopus, stripy fish, blue fish, jellyfish, lifebelt, duck, surfer, in a swim ring"
    arrange(
        stage,
        Habitat(blob(rng, (x, y), 30, 10), 1, "lighthouse"),
        *sky,
        Habitat(open_sea.part(0, 0, 1, 0.6), 1.2, "pirate ship, whale", motion="floats"),
        Habitat(open_sea, 2, "in a sailing boat, in a boat, in a submarine", _BOATS, "floats"),
        Habitat(open_sea.part(0, 0.3, 1, 1), 4, swimmers, _BOATS, "floats"),
        Habitat(sand.part(0, 0.1, 1, 0.7), 3, "palm tree, beach hut, umbrella, market stall, tent"),
        Habitat(sand.part(0, 0, 1, 0.6), 3.5, "crab, starfish, shell, turtle, seal, lobster, flamingo"),
        Habitat(sand, 2, extras=_children(stage, "🍦🍭🍍🍌📷📖🎸🍓🧁")),
        Habitat(
            sand,
            6,
            "sandcastle, bucket, spade, beach ball, watermelon, teddy bear, basket, dog, treasure chest",
            _children(stage),
        ),
    )


def countryside(stage: Stage) -> None:
    rng, lawn = stage.rng, stage.setting.lawn
    horizon, fence = _level(stage, 0.34, 0.02), _level(stage, 0.68)
    sky = _sky(stage, horizon, 56, _FLYING + ", butterfly, bee, eagle")
    _hills(stage, horizon, darker(lawn, 0.12))
    grounds.lawn(stage, stage.band(horizon, stage.height + 30).outline(), lawn)
    garden = _either_way(stage, stage.band(fence, stage.height + 30))
    grounds.lawn(stage, garden.outline(), lighter(lawn, 0.22))
    stage.paint(grounds.railing(fence.points(-20, stage.width + 20, 14)))
    pond = blob(rng, garden.at(0.22, 0.55), stage.width * 0.17, stage.height * 0.095)
    grounds.pond(stage, pond)
    bed = garden.part(0.7, 0.26, 1, 1)
    grounds.patch(stage, bed, stage.setting.soil)
    for v in spread(0.05, 1, round(bed.height / 24)):
        furrow, first, last = bed.row(v)
        stage.paint(line(furrow.points(first + 14, last - 14), darker(stage.setting.soil, 0.12), 5))
    meadow = stage.band(horizon + 60, fence - 22)
    small = "rabbit, hedgehog, squirrel, snail, cat, mouse, mushroom, chick, ladybird, tulip"
    arrange(
        stage,
        *sky,
        Habitat(_row(stage, horizon + 14), 2.4, "barn, windmill, house, castle"),
        Habitat(stage.band(horizon + 8, horizon + 36), 2, extras=_scenery(plants.leafy_tree, 92)),
        Habitat(meadow, 1, "tractor"),
        Habitat(
            meadow, 6, "cow, pig, sheep, goat, horse, donkey, llama, dog, turkey, goose", _children(stage)
        ),
        Habitat(
            meadow, 2, "scarecrow, tent", one_of((2, _children(stage)), (1, _scenery(plants.leafy_tree, 92)))
        ),
        Habitat(pond, 2, "duck, swan, water lily, turtle, in a boat", _BOATS, "floats"),
        Habitat(bed.inset(8), 3.4, "carrot, pumpkin, sunflower, strawberry, tomato, sweetcorn, broccoli"),
        Habitat(garden.part(0.41, 0.16, 0.69, 1), 4, small, _children(stage)),
    )


def city(stage: Stage) -> None:
    kerb, road = Curve(stage.height * 0.38), Curve(stage.height * 0.55)
    sky = _sky(stage, kerb, 96, _FLYING + ", pigeon", "#ffd9b0", "#fff3d6")
    horizons.skyline(stage, kerb + 30)
    grounds.paving(stage, stage.band(kerb, road).outline(), stage.setting.paving)
    park = _either_way(stage, stage.band(road, stage.height + 30))
    grounds.lawn(stage, park.outline(), stage.setting.lawn)
    path = _level(stage, 0.82, 0.03).points(-30, stage.width + 30)
    stage.paint(line(path, TAN, 36), line(path, "#f3e6bd", 33))
    grounds.tarmac(stage, road, 38)
    grass = stage.band(road + 84, stage.height)
    small = (
        "dog, cat, squirrel, duck, rabbit, football, teddy bear, tulip, scooter, basket, bicycle, butterfly"
    )
    arrange(
        stage,
        *sky,
        Habitat(
            _row(stage, kerb + 8),
            4,
            "house, school, hospital, crane, castle",
            _scenery(stage.setting.house, 125),
        ),
        Habitat(stage.band(kerb + 8, road - 44), 1.6, "market stall", _children(stage)),
        Habitat(_row(stage, road + 14), 1, "bus", motion="drives"),
        Habitat(
            _row(stage, road + 14),
            3,
            "fire engine, ambulance, police car, taxi, moped, in a car",
            thing("in a car"),
            "drives",
        ),
        Habitat(grass, 2, "fountain, slide, seesaw, merry-go-round, big wheel, circus tent"),
        Habitat(grass, 1, extras=_scenery(plants.leafy_tree, 92)),
        Habitat(grass, 3, extras=_children(stage)),
        Habitat(grass, 7, small, _children(stage)),
    )


def winter(stage: Stage) -> None:
    rng = stage.rng
    horizon, foot = _level(stage, 0.36, 0.02), _level(stage, 0.66, 0.025)
    sky = _sky(
        stage,
        horizon,
        70,
        "snowflake, helicopter, eagle, in a hot-air balloon, in an aeroplane, kite",
        "#a9b8f0",
        "#ffdfe6",
    )
    horizons.mountains(stage, horizon, "#b4c1e2", WHITE, stage.height * 0.26)
    grounds.patch(stage, stage.band(horizon, stage.height + 30).outline(), "#e3f0fc")
    slope, front = stage.band(horizon + 60, foot), _either_way(stage, stage.band(foot, stage.height + 30))
    for v in (0.3, 0.7):
        track = slope.row(v)[0] + Curve.wavy(rng, 0, 16, 300)
        stage.paint(
            *(line((track + gap).points(-10, stage.width + 10, 8), SNOW_SHADE, 2.4) for gap in (0, 7))
        )
    snowfield(stage, front.outline())
    ice = blob(rng, front.at(0.29, 0.53), stage.width * 0.25, stage.height * 0.115)
    stage.paint(line([*ice, ice[0]], SNOW_SHADE, 12), shape(ice, FROZEN, "none"))
    grounds.marks(stage, ice, 90, line("M-12 0 L0 -8 M-2 2 L12 -8", ICE, 2))
    sliding = one_of((2, thing("on a sledge")), (2, _children(stage)), (1, _scenery(plants.snowy_fir, 92)))
    arrange(
        stage,
        *sky,
        Habitat(_row(stage, horizon + 14), 2, "snowy house, castle, train"),
        Habitat(stage.band(horizon + 8, horizon + 36), 2.6, extras=_scenery(plants.snowy_fir, 92)),
        Habitat(slope, 4, "skier, on a sledge, igloo, Christmas tree", sliding),
        Habitat(slope, 4, "deer, rabbit, owl, dog, squirrel, mammoth, goat, hedgehog", sliding),
        Habitat(ice, 4, "on skates, on skates, penguin, seal, duck", thing("on skates")),
        Habitat(front.part(0.58, 0.2, 1, 1), 1, "snowman"),
        Habitat(front.part(0.58, 0.1, 1, 1), 1, extras=_children(stage)),
        Habitat(
            front.part(0.58, 0.1, 1, 1),
            4,
            "present, campfire, mittens, bell, teddy bear, log, cat",
            _children(stage),
        ),
    )


def _alien(rng: Random) -> Figure:
    """Draw an alien that is known by its colour and by its eyes or what it holds."""
    figure = animals.alien(rng)
    return figure.named(re.sub(r"with \w+ eyes? and", "with", figure.name), figure.name)


def space(stage: Stage) -> None:
    rng, height = stage.rng, stage.height
    horizon = Curve(height * 0.56, 0, ((-height * 0.07, 2.0 * stage.width, 0),))
    void, ground = stage.band(-10, horizon), stage.band(horizon, height + 30)
    grounds.layers(stage, void, "#3d3d8c", "#8660b8", 6, swell=14)
    stage.paint(*(disc(x, y, rng.uniform(0.7, 1.8), WHITE, "none") for x, y in stage.spots(void, 36)))
    grounds.sand(stage, ground.outline(), stage.setting.lawn)
    hollows = stage.spots(ground.inset(30), 120)
    stage.paint(*(crater(stage.setting.lawn, rng.uniform(14, 28)).faded(0.5).at(x, y) for x, y in hollows))
    above, soil = stage.band(0, horizon - 14), stage.band(horizon + 50, height)
    locals_ = one_of((1, sized(_alien)), (1, _children(stage)))
    arrange(
        stage,
        Habitat(
            above,
            7,
            "Earth, planet, sun, star, satellite, flying saucer, in a rocket",
            one_of((1, thing("in a rocket")), (2, _children(stage))),
            "flies",
        ),
        Habitat(above, 3, extras=_children(stage), motion="flies"),
        Habitat(_row(stage, horizon + 16), 2, "launch pad, greenhouse"),
        Habitat(soil, 4, extras=sized(_alien)),
        Habitat(soil, 2, extras=_children(stage)),
        Habitat(
            soil,
            9,
            "robot, flag, telescope, cheese, crystal, toadstool, in a car, torch, diamond, mouse, magnet",
            locals_,
        ),
    )


def reef(stage: Stage) -> None:
    surface, bed = (
        Curve.wavy(stage.rng, 124, 4, 170),
        _level(stage, 0.76, 0.02, stage.rng.uniform(-0.03, 0.03)),
    )
    horizons.sky(stage, surface, "#ffe9b8", "#fff8e6")
    waters.open_water(stage, surface, bed)
    grounds.sand(stage, stage.band(bed, stage.height + 30).outline(), SAND)
    water, sand = stage.band(surface + 18, bed - 8), stage.band(bed + 24, stage.height)
    swimmers = (
        "octopus, dolphin, turtle, jellyfish, pufferfish, stripy fish, blue fish, seal, shrimp, mermaid"
    )
    divers = _children(stage, cast.INSTRUMENTS[:3] + "💎📷🍭🍦🎁🏆🔧🍌🍕🧁📖")
    arrange(
        stage,
        Habitat(stage.band(0, 104), 1, "sun", motion="flies"),
        Habitat(
            _row(stage, surface),
            3,
            "in a boat, in a sailing boat, in a swim ring, duck, surfer",
            _BOATS,
            "floats",
        ),
        Habitat(water, 2, "whale, shark, in a submarine, narwhal", thing("in a submarine"), "flies"),
        Habitat(water, 9, swimmers, divers, "flies"),
        Habitat(water, 1.5, extras=divers, motion="flies"),
        Habitat(_row(stage, bed + 12), 2, extras=_scenery(plants.seaweed, 80)),
        Habitat(
            sand,
            8,
            "crab, starfish, shell, lobster, coral, treasure chest, anchor, crown, vase, key, sandcastle",
            divers,
        ),
    )
