"""What lies above and below the districts: skies, hills, shores and seas."""

from dataclasses import replace

from boards.art import animals, buildings, cast, landmarks, plants, rides
from boards.art.animals import Animals
from boards.art.emoji import any_emoji
from boards.art.figure import Maker, disc, join, line, one_of, polar, rect, shape, spread, star
from boards.art.hats import SUMMER_HATS, WARM_HATS
from boards.art.palette import BRIGHT, INK, SAND, WATER, WHITE, YELLOW, darker, lighter
from boards.generator import grounds
from boards.generator.districts import vignettes
from boards.generator.districts.elsewhere import crater
from boards.generator.land import Curve, Plot, blob
from boards.generator.stage import Outline, Stage


def sky(stage: Stage, horizon: Curve, high: str = "#9fdcf7", low: str = "#e4f6fc") -> None:
    band = stage.band(-10, horizon)
    grounds.layers(stage, band, high, low, 5)
    for x, y in stage.spots(band, 230):
        size = stage.rng.uniform(36, 74)
        stage.paint(plants.puff(stage.rng, size, size * 0.36, WHITE, "none", 10).at(x, y))


def fill_sky(stage: Stage, horizon: Curve) -> None:
    air = stage.band(0, horizon - 50)
    stage.scatter(stage.band(50, 112), any_emoji("🌞", 92, 100), 1, afloat=True)
    stage.scatter(
        air,
        lambda rng: rides.hot_air_balloon(rng).scaled(rng.uniform(0.6, 0.95)),
        stage.width / 270,
        afloat=True,
    )
    flying = one_of(
        (3, rides.aeroplane), (3, animals.lifted), (1, rides.saucer), (1, any_emoji("🚁🪂🛩", 55, 75))
    )
    stage.scatter(air, flying, stage.width / 170, afloat=True, tilt=18, overlap=0)
    stage.scatter(
        air, any_emoji(cast.BIRDS + "🎈", 24, 42), stage.width / 80, afloat=True, tilt=25, overlap=0
    )


def hills(stage: Stage, horizon: Curve) -> None:
    for rise, share in ((62, 0.45), (26, 0.2)):
        crest = horizon + Curve.wavy(stage.rng, -rise, 24, 520)
        colour = lighter(darker(stage.setting.lawn, 0.12), share)
        stage.paint(shape(stage.band(crest, horizon + 60).outline(), colour, darker(colour)))
        far_trees = crest.points(0, stage.width, 34)
        stage.paint(
            *(
                stage.setting.wild_tree(stage.rng).scaled(0.36).at(x, y + 7)
                for x, y in far_trees
                if stage.rng.random() < 0.45
            )
        )


def mountains(stage: Stage, horizon: Curve, rock: str, cap: str, tallest: float) -> None:
    rng = stage.rng
    peaks = spread(-100, stage.width + 100, round(stage.width / 190))
    for x in rng.sample(peaks, len(peaks)):
        peak = join(
            shape("M-130 0 L0 -100 L130 0", rock, darker(rock, 0.4)),
            shape("M0 -100 L130 0 L30 0 L14 -50", darker(rock, 0.12), "none"),
            shape("M0 -100 L52 -60 L28 -66 L14 -50 L-4 -66 L-24 -54 L-28 -66 L-52 -60", cap, "none"),
        )
        stage.paint(peak.scaled(rng.uniform(0.6, 1) * tallest / 100).at(x, horizon(x) + 40))


def skyline(stage: Stage, horizon: Curve) -> None:
    rng = stage.rng
    for colour, tallest in (("#e9c9dc", 190), ("#bfb4dc", 130)):
        for x in spread(-40, stage.width + 40, round(stage.width / 72)):
            tall, half = rng.uniform(0.45, 1) * tallest, rng.uniform(26, 38)
            windows = (
                line([(dx, 12 - tall), (dx, 0)], lighter(colour, 0.6), 8, "10 8") for dx in (-16, 0, 16)
            )
            stage.paint(
                join(rect(-half, -tall, 2 * half, tall + 40, colour, 3, "none"), *windows).at(x, horizon(x))
            )


def cableway(stage: Stage) -> None:
    cable = Curve.wavy(stage.rng, 44, 20, stage.width)
    stage.paint(line(cable.points(-20, stage.width + 20), INK, 2))
    for x in spread(0, stage.width, round(stage.width / 260)):
        stage.put(rides.cable_car(stage.rng), (x, cable(x)), shadow=False)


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
    stage.scatter(plot, landmarks.parasol, width / 260)
    stage.scatter(plot, lambda _: vignettes.sunbather(stage), width / 260, tilt=0)
    stage.scatter(plot, landmarks.sandcastle, width / 500)
    stage.scatter(plot, stage.lost_thing, width / 500, tilt=30)
    bather = replace(stage.setting.folk, things=cast.BEACH_THINGS, hats=SUMMER_HATS)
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
    stage.keep_off(water.outline())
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
        stage, ground, replace(stage.setting.folk, hats=("pirate hat",), hat_chance=1, things="🪏🗺🦜💎🥥"), 4
    )
    stage.put(landmarks.pirate_ship(rng), water.at(ship, 0.82), shadow=False)
    x, y = water.at(jetty, 0)
    deck = grounds.pier(stage, (x, y - 24), min(200, (stage.height - y) * 0.7))
    _land_on(stage, deck, vignettes.locals_who(stage, holding="🎣🐟👢🦀"), 3)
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
            one_of((3, Animals("🐧🐧🦭", 0.8, WARM_HATS)), (1, stage.setting.folk), (1, animals.snowman)),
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


def outer_space(stage: Stage, horizon: Curve) -> None:
    rng, void = stage.rng, stage.band(-10, horizon)
    grounds.layers(stage, void, "#34347e", "#8660b8", 7, swell=24)
    for x, y in stage.spots(void, 40):
        twinkle = (
            star(x, y, rng.uniform(4, 8), YELLOW, "none", 4)
            if rng.random() < 0.2
            else disc(x, y, rng.uniform(0.8, 2), WHITE, "none")
        )
        stage.paint(twinkle)


def fill_space(stage: Stage, horizon: Curve) -> None:
    rng, void = stage.rng, stage.band(0, horizon - 40)
    for u in spread(0, 1, round(stage.width / 520)):
        x, y = void.at(u + rng.uniform(-0.04, 0.04), rng.uniform(0.38, 0.68))
        radius, colour = rng.uniform(52, 92), lighter(rng.choice(BRIGHT), 0.2)
        dents = (
            crater(colour, radius * 0.24).at(dx * radius, dy * radius)
            for dx, dy in ((-0.4, -0.35), (0.35, -0.1), (-0.1, 0.55))
        )
        half_ring = f"M{-radius * 1.5} 0 C{-radius * 1.5} {radius * 0.5} {radius * 1.5} {radius * 0.5} {radius * 1.5} 0"
        front = line(half_ring, lighter(rng.choice(BRIGHT), 0.5), 9) if rng.random() < 0.5 else None
        planet = join(front.turned(180) if front else None, disc(0, 0, radius, colour), *dents, front)
        stage.paint(planet.turned(rng.uniform(-20, 20)).at(x, y))
        stage.reserve(blob(rng, (x, y), radius * 1.1, radius))
        for degrees in (-52, 0, 50):
            turn = degrees + rng.uniform(-8, 8)
            dx, dy = polar(radius - 2, turn - 90)
            stage.put(
                rng.choice((animals.alien, stage.setting.beast, stage.setting.folk))(rng),
                (x + dx, y + dy),
                turn,
                shadow=False,
            )
    stage.scatter(
        void, one_of((1, rides.rocket), (1, rides.saucer)), stage.width / 80, afloat=True, tilt=35, overlap=0
    )
    stage.scatter(void, stage.lost_thing, stage.width / 170, afloat=True, tilt=170, overlap=0)
    stage.scatter(void, stage.setting.folk, stage.width / 65, afloat=True, tilt=170, overlap=0)
    stage.scatter(
        void,
        one_of((2, any_emoji(cast.SPACE_THINGS, 40, 70)), (1, stage.setting.beast)),
        stage.width / 60,
        afloat=True,
        tilt=60,
        overlap=0,
    )
    stage.scatter(
        void,
        one_of((2, any_emoji("⭐⭐🌟🧦🍩🔩", 20, 32)), (1, plants.stone)),
        stage.width / 30,
        afloat=True,
        tilt=90,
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
            stage.offer(member, spot, heading, shadow=False)
    stage.scatter(depths, Animals(cast.WHALES + "🦈🐋", scale=1.7), width / 600, afloat=True, tilt=15)
    stage.scatter(depths, stage.lost_thing, width / 300, afloat=True, tilt=50, overlap=0)
    stage.scatter(depths, rides.submarine, width / 280, afloat=True, tilt=15)
    stage.scatter(
        depths,
        one_of((3, stage.setting.folk), (3, stage.setting.beast)),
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
