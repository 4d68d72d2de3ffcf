"""What lies above the districts: skies, hills, skylines and space."""

from boards.art import animals, cast, plants, rides
from boards.art.emoji import any_emoji
from boards.art.figure import disc, join, line, one_of, polar, rect, shape, spread, star
from boards.art.palette import BRIGHT, INK, WHITE, YELLOW, darker, lighter
from boards.generator import grounds
from boards.generator.districts.elsewhere import crater
from boards.generator.land import Curve, blob
from boards.generator.stage import Stage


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
        half_ring = (
            f"M{-radius * 1.5} 0 "
            f"C{-radius * 1.5} {radius * 0.5} {radius * 1.5} {radius * 0.5} {radius * 1.5} 0"
        )
        front = line(half_ring, lighter(rng.choice(BRIGHT), 0.5), 9) if rng.random() < 0.5 else None
        planet = join(front.turned(180) if front else None, disc(0, 0, radius, colour), *dents, front)
        stage.paint(planet.turned(rng.uniform(-20, 20)).at(x, y))
        stage.reserve(blob(rng, (x, y), radius * 1.1, radius))
        for degrees in (-52, 0, 50):
            turn = degrees + rng.uniform(-8, 8)
            dx, dy = polar(radius - 2, turn - 90)
            stage.put(
                rng.choice((animals.alien, stage.setting.animal, stage.setting.people))(rng),
                (x + dx, y + dy),
                turn,
                shadow=False,
            )
    stage.scatter(
        void, one_of((1, rides.rocket), (1, rides.saucer)), stage.width / 80, afloat=True, tilt=35, overlap=0
    )
    stage.scatter(void, stage.lost_thing, stage.width / 170, afloat=True, tilt=170, overlap=0)
    stage.scatter(void, stage.setting.people, stage.width / 65, afloat=True, tilt=170, overlap=0)
    stage.scatter(
        void,
        one_of((2, any_emoji(cast.SPACE_THINGS, 40, 70)), (1, stage.setting.animal)),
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
