"""The themes: each lays out a whole world from top to bottom."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from boards.art import animals, buildings, cast, people, plants, rides
from boards.art.animals import Animals
from boards.art.emoji import any_emoji
from boards.art.figure import one_of, shape
from boards.art.hats import WARM_HATS
from boards.art.palette import SAND, darker
from boards.generator import grounds, horizons, layout, waters
from boards.generator.districts import District, country, elsewhere, town, winter
from boards.generator.land import Curve, Plot
from boards.generator.little import scenes as little
from boards.generator.stage import Setting, Stage


@dataclass(frozen=True)
class Theme:
    title: str
    summary: str
    setting: Setting
    build: Callable[[Stage], None]
    build_little: Callable[[Stage], None]


_SUMMER = Setting(
    lawn="#b5dd7a",
    soil="#c39a68",
    paving="#eadfce",
    people=people.ANYONE,
    tree=plants.leafy_tree,
    wild_tree=plants.fir,
    plant=one_of(
        (5, plants.flower), (2, plants.bush), (2, plants.bug), (1, any_emoji("🐥🐇🐿\ue009🐈", 22, 30))
    ),
    animal=one_of((6, Animals(cast.PETS)), (2, animals.skateboarder), (1, animals.family)),
    house=buildings.house,
)
_CITY = replace(
    _SUMMER,
    paving="#e3dde0",
    house=buildings.tall_house,
    plant=one_of((3, _SUMMER.plant), (1, any_emoji("\ue009🪴🐁📦🐕", 22, 32))),
)
_WINTER = Setting(
    lawn="#e0f3ff",
    soil="#c7b7d8",
    paving="#d9dff0",
    people=replace(people.ANYONE, hats=WARM_HATS, hat_chance=0.8, outfit="scarf"),
    tree=plants.snowy_fir,
    wild_tree=plants.snowy_fir,
    plant=one_of(
        (3, any_emoji("🎁🐇🐿🐦🐧🍪⛄🔔", 22, 32)),
        (2, lambda rng: plants.snowy_fir(rng).scaled(0.4)),
        (1, plants.stone),
    ),
    animal=one_of((4, Animals(cast.POLAR_ANIMALS, 0.8, WARM_HATS)), (2, animals.snowman), (1, rides.sledge)),
    house=buildings.chalet,
)
_MOON = Setting(
    lawn="#c7bfe6",
    soil="#a98fc9",
    paving="#d8dbe8",
    people=people.ASTRONAUT,
    tree=plants.giant_toadstool,
    wild_tree=plants.crystal,
    plant=one_of((4, plants.crystal), (2, plants.stone), (1, any_emoji("👾⭐🔩🔋🤖", 20, 30))),
    animal=one_of((5, animals.alien), (1, Animals("🐄🐖🐑🐢🦖", 1))),
    house=buildings.dome,
    animal_share=0.45,
)
_SEABED = Setting(
    lawn="#9fdcc0",
    soil="#d9b98a",
    paving="#f3e6bd",
    people=people.DIVER,
    tree=plants.seaweed,
    wild_tree=plants.coral,
    plant=one_of(
        (2, animals.starfish),
        (3, any_emoji("🐚🦀🦪🦐🐠", 20, 32)),
        (2, animals.fish),
        (2, lambda rng: plants.coral(rng).scaled(0.6)),
    ),
    animal=one_of((3, Animals("🐙🐙🐢🐡🦭🐊🐧", 0.9, scale=1.1)), (2, Animals("🦀🦞🦑🐬🪼", scale=0.8))),
    house=one_of((2, buildings.fruit_house), (1, buildings.dome)),
    animal_share=0.45,
)

_TRAFFIC = one_of(
    (4, rides.motor), (3, rides.open_car), (3, rides.food_car), (1, rides.bus), (1, animals.skateboarder)
)
_ZOO_CARGO = one_of(
    (3, Animals(cast.ZOO_ANIMALS + cast.FARM_ANIMALS, 0.7)), (1, any_emoji("🍉🎂🍩🧸🍍🎁", 48, 56))
)


def _ground(stage: Stage, horizon: Curve, colour: str) -> None:
    stage.paint(shape(stage.band(horizon, stage.height + 30).outline(), colour, darker(colour, 0.3)))


def _some(stage: Stage, *districts: District) -> list[District]:
    return stage.rng.sample(districts, len(districts))


def _slanting(stage: Stage, level: float, rise: float, swell: float) -> Curve:
    """Return a line across the board that is `rise` higher at one side than in the middle."""
    slope = stage.rng.choice((-2, 2)) * rise / stage.width
    return Curve.wavy(stage.rng, level - slope * stage.width / 2, swell, 1500, slope)


def _river_and_railway(stage: Stage, horizon: Curve, mouth: Curve) -> tuple[Curve, Plot]:
    course = layout.river_course(stage)
    river = layout.draw_river(stage, course, stage.band(horizon + 20, mouth))
    grounds.bridge(stage, horizon + 22, layout.crossing(horizon, course), 14)
    grounds.railway(stage, horizon + 22, _ZOO_CARGO)
    return course, river


def _seaside(stage: Stage) -> None:
    horizon = _slanting(stage, stage.height * 0.125, 16, 14)
    shore = _slanting(stage, stage.height * 0.82, 40, 36)
    dunes = shore - stage.height * 0.105
    horizons.sky(stage, horizon)
    horizons.hills(stage, horizon)
    _ground(stage, horizon, "#efe3bd")
    grounds.sand(stage, stage.band(dunes, shore + 30).outline(), SAND)
    water = waters.sea(stage, shore)
    course, river = _river_and_railway(stage, horizon, shore + 22)
    districts: list[District] = [town.fair, town.market, country.farm, country.forest]
    districts += _some(
        stage, country.park, country.zoo, town.castle, town.village, town.concert, town.football
    )
    layout.add_districts(stage, stage.band(horizon + 48, dunes - 6), districts, _TRAFFIC, river=course)
    layout.add_boats(stage, river)
    waters.fill_sea(stage, water)
    waters.beach(stage, stage.band(dunes, shore - 8))
    horizons.fill_sky(stage, horizon)
    layout.fill_gaps(stage, stage.band(horizon, dunes))


def _inland(stage: Stage, horizon: Curve, districts: list[District]) -> None:
    course, river = _river_and_railway(stage, horizon, Curve(stage.height + 20))
    layout.add_districts(stage, stage.band(horizon + 48, stage.height + 6), districts, _TRAFFIC, river=course)
    layout.add_boats(stage, river)
    horizons.fill_sky(stage, horizon)
    layout.fill_gaps(stage, stage.band(horizon, stage.height))


def _city(stage: Stage) -> None:
    horizon = _slanting(stage, stage.height * 0.13, 10, 8)
    horizons.sky(stage, horizon, "#ffd9b0", "#fff3d6")
    horizons.skyline(stage, horizon)
    _ground(stage, horizon, "#cfcbd6")
    districts: list[District] = [
        town.market,
        town.building_site,
        town.football,
        town.lido,
        town.village,
        country.zoo,
    ]
    districts += _some(
        stage, town.concert, town.fair, country.park, town.high_street, town.high_street, town.market
    )
    _inland(stage, horizon, districts)


def _winter(stage: Stage) -> None:
    horizon = _slanting(stage, stage.height * 0.17, 30, 18)
    shore = _slanting(stage, stage.height * 0.86, 30, 22)
    horizons.sky(stage, horizon, "#a9b8f0", "#ffdfe6")
    horizons.mountains(stage, horizon, "#9fb0d6", "#ffffff", stage.height * 0.16)
    horizons.hills(stage, horizon)
    _ground(stage, horizon, "#cfe0f3")
    horizons.cableway(stage)
    water = waters.sea(stage, shore, "#62b5e5", "#3478c0")
    grounds.railway(stage, horizon + 22, one_of((2, stage.setting.animal), (1, any_emoji("🎁🎄🧸", 48, 58))))
    districts: list[District] = [
        winter.piste,
        winter.rink,
        winter.snowman_contest,
        winter.igloos,
        town.market,
        country.forest,
    ]
    districts += _some(stage, town.fair, town.castle, town.village, winter.piste)
    traffic = one_of((3, _TRAFFIC), (1, rides.sledge))
    layout.add_districts(
        stage, stage.band(horizon + 48, shore - 16), districts, traffic, road_surface="#9aa6c4"
    )
    waters.fill_polar_sea(stage, water)
    horizons.fill_sky(stage, horizon)
    layout.fill_gaps(stage, stage.band(horizon, shore - 8))


def _moon(stage: Stage) -> None:
    width = stage.width
    horizon = Curve(stage.height * 0.43, 0, ((-stage.height * 0.08, 2.0 * width, 0),))
    horizons.outer_space(stage, horizon)
    horizons.mountains(stage, horizon, "#a79bd0", "#d9d2f2", 105)
    _ground(stage, horizon, "#9d93c4")
    grounds.railway(stage, horizon + 22, animals.alien)
    districts: list[District] = [
        elsewhere.spaceport,
        elsewhere.alien_village,
        elsewhere.cheese_mine,
        elsewhere.crystal_garden,
    ]
    districts += _some(stage, town.fair, town.football, town.concert, town.market)
    traffic = one_of((3, rides.saucer), (2, rides.food_car), (2, rides.open_car), (1, rides.rocket))
    layout.add_districts(
        stage, stage.band(horizon + 48, stage.height + 6), districts, traffic, road_surface="#6a6a9e"
    )
    horizons.fill_space(stage, horizon)
    layout.fill_gaps(stage, stage.band(horizon, stage.height))


def _reef(stage: Stage) -> None:
    surface = Curve.wavy(stage.rng, 135, 5, 170)
    bed = _slanting(stage, stage.height * 0.45, 50, 30)
    horizons.sky(stage, surface, "#ffe9b8", "#fff8e6")
    water = waters.open_water(stage, surface, bed)
    _ground(stage, bed, "#6fc0c4")
    districts: list[District] = [elsewhere.wreck, elsewhere.coral_garden, town.market, town.concert]
    districts += _some(stage, town.fair, town.football, town.village, town.castle)
    turtle_rider = replace(people.DIVER, legs=("none",))
    traffic = one_of(
        (3, rides.submarine),
        (3, lambda rng: animals.rider(rng, "🐢🐊", turtle_rider)),
        (2, stage.setting.animal),
    )
    layout.add_districts(
        stage, stage.band(bed + 14, stage.height + 6), districts, traffic, road_surface="#58a9c4"
    )
    waters.fill_open_water(stage, water)
    stage.line_up(
        (bed + 8, 0, stage.width), stage.stream(one_of((2, plants.seaweed), (1, plants.coral))), (-6, 40)
    )
    stage.scatter(
        stage.band(0, surface - 30),
        any_emoji(cast.BIRDS[:3], 26, 40),
        stage.width / 200,
        afloat=True,
        tilt=20,
    )
    layout.fill_gaps(stage, stage.band(bed, stage.height))


def _countryside(stage: Stage) -> None:
    horizon = _slanting(stage, stage.height * 0.14, 26, 20)
    horizons.sky(stage, horizon)
    horizons.mountains(stage, horizon, "#b3b9d9", "#ffffff", stage.height * 0.12)
    horizons.hills(stage, horizon)
    _ground(stage, horizon, "#e6d6a4")
    districts: list[District] = [
        country.farm,
        country.forest,
        town.castle,
        country.dinosaur_valley,
        country.orchard,
        country.park,
    ]
    districts += _some(
        stage, country.forest, country.farm, country.zoo, town.village, town.fair, town.concert
    )
    _inland(stage, horizon, districts)


DEFAULT_THEME = "seaside"
THEMES = {
    "seaside": Theme(
        "Seaside",
        "A fair, a farm and a market above a crowded beach and the sea",
        _SUMMER,
        _seaside,
        little.seaside,
    ),
    "city": Theme(
        "Big City", "Streets, shops, a building site, a match and a lido", _CITY, _city, little.city
    ),
    "countryside": Theme(
        "Countryside",
        "Farms, forests, a castle and a valley of dinosaurs",
        _SUMMER,
        _countryside,
        little.countryside,
    ),
    "winter": Theme(
        "Snow Day", "Pistes, a rink, snowmen and igloos by a polar sea", _WINTER, _winter, little.winter
    ),
    "space": Theme(
        "Moon Base",
        "Rockets and planets over a moon with aliens and a cheese mine",
        _MOON,
        _moon,
        little.space,
    ),
    "reef": Theme(
        "Under the Sea", "Shoals and submarines over a divers' town and a wreck", _SEABED, _reef, little.reef
    ),
}
