"""Cuts the land between two curves into rows of districts, with roads between and a river through."""

from collections.abc import Sequence
from itertools import cycle, pairwise

from boards.art import cast, rides
from boards.art.animals import Animals
from boards.art.figure import Maker, line, one_of, shape
from boards.art.palette import WATER, darker
from boards.generator import grounds
from boards.generator.districts import District
from boards.generator.land import Curve, Plot
from boards.generator.stage import Stage

_ROW_HEIGHT, _PLOT_WIDTH = 480, 650
_RIVER_HALF_WIDTH = 52
_PATH_HALF_WIDTH = 9
_AREA_FOR_A_FIGURE = 4600


def add_districts(
    stage: Stage,
    land: Plot,
    districts: Sequence[District],
    traffic: Maker,
    *,
    road_surface: str = "#8f93a3",
    river: Curve | None = None,
) -> None:
    rng = stage.rng
    count = max(2, round(land.height / _ROW_HEIGHT))
    roads = [
        land.top.towards(land.bottom, index / count) + Curve.wavy(rng, 0, 30, 1250)
        for index in range(1, count)
    ]
    for road in roads:
        if river:
            grounds.bridge(stage, road, crossing(road, river), grounds.ROAD_HALF_WIDTH)
        grounds.road(stage, road, traffic, road_surface)
    tops = [land.top, *(road + grounds.ROAD_HALF_WIDTH + 4 for road in roads)]
    bottoms = [*(road - grounds.ROAD_HALF_WIDTH - 4 for road in roads), land.bottom]
    plots = [
        plot for top, bottom in zip(tops, bottoms, strict=True) for plot in _cut(stage, top, bottom, river)
    ]
    # The first districts named are the theme's own, so a small board has them too.
    chosen = list(districts[: len(plots)])
    rng.shuffle(chosen)
    for district, plot in zip(cycle(chosen), plots):
        district(stage, plot.mirrored() if rng.random() < 0.5 else plot)


def _cut(stage: Stage, top: Curve, bottom: Curve, river: Curve | None) -> list[Plot]:
    left, right = Curve(-14), Curve(stage.width + 14)
    margin = _RIVER_HALF_WIDTH + 4
    stretches = [(left, river - margin), (river + margin, right)] if river else [(left, right)]
    plots = []
    for first, last in stretches:
        count = max(1, round(Plot(top, bottom, first, last).width / _PLOT_WIDTH))
        paths = (
            first.towards(last, index / count) + Curve.wavy(stage.rng, stage.rng.uniform(-40, 40), 22, 700)
            for index in range(1, count)
        )
        for west, east in pairwise([first, *paths, last]):
            plots.append(Plot(top, bottom, west + _PATH_HALF_WIDTH, east - _PATH_HALF_WIDTH))
    return plots


def crossing(way: Curve, river: Curve) -> float:
    """Return the x at which a road or railway meets the river."""
    return river(way(river(way(river.start))))


def river_course(stage: Stage) -> Curve:
    """Choose the river's course, leaving room for whole plots on both banks."""
    columns = round(stage.width / _PLOT_WIDTH)
    return Curve.wavy(stage.rng, stage.width * stage.rng.randint(1, columns - 1) / columns, 46, 820)


def draw_river(stage: Stage, course: Curve, land: Plot) -> Plot:
    river = Plot(land.top, land.bottom, course - _RIVER_HALF_WIDTH, course + _RIVER_HALF_WIDTH)
    stage.paint(shape(river.outline(), WATER, "none"))
    for u in (0, 1):
        stage.paint(line([river.at(u, step / 80) for step in range(81)], darker(WATER, 0.25), 2.5))
    grounds.ripples(stage, river.inset(14), WATER)
    stage.forbid_standing(river.outline())
    return river


def add_boats(stage: Stage, river: Plot) -> None:
    boats = one_of(
        (3, rides.rowing_boat),
        (1, rides.bathtub),
        (2, rides.swim_ring),
        (3, Animals(cast.WATER_BIRDS + "🐊")),
    )
    stage.scatter(river.part(0.35, 0, 0.65, 1), boats, afloat=True, overlap=0)
    stage.reserve(river.outline())


def fill_gaps(stage: Stage, land: Plot) -> None:
    """Scatter small plants between the large figures, until the board holds enough figures."""
    wanted = stage.width * stage.height / _AREA_FOR_A_FIGURE
    for _ in range(3):
        stage.scatter(land, stage.setting.plant, stage.width * land.height / 40_000, overlap=0.1, tilt=16)
    for _ in range(4):
        stage.scatter(land, stage.setting.plant, wanted - len(stage.sprites), overlap=0.2, tilt=16)
