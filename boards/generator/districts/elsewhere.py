"""Districts on the moon and under the sea."""

from boards.art import animals, buildings, cast, landmarks, plants, rides
from boards.art.animals import Animals
from boards.art.emoji import any_emoji, emoji
from boards.art.figure import Figure, join, one_of, oval
from boards.art.palette import SLATE, YELLOW, darker, lighter
from boards.generator import grounds
from boards.generator.districts import vignettes
from boards.generator.districts.country import field
from boards.generator.districts.town import crowd
from boards.generator.land import Plot
from boards.generator.stage import Stage


def crater(colour: str, half: float) -> Figure:
    rim = oval(0, 0, half, half * 0.38, lighter(colour), darker(colour, 0.4))
    return join(rim, oval(0, -half * 0.03, half * 0.76, half * 0.25, darker(colour, 0.3), "none"))


def _craters(stage: Stage, plot: Plot, colour: str) -> None:
    grounds.sand(stage, plot, colour)
    stage.paint(
        *(crater(colour, stage.rng.uniform(12, 34)).at(x, y) for x, y in stage.spots(plot.inset(30), 110))
    )


def spaceport(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    grounds.paving(stage, plot, "#aab4cc")
    for u, v, craft in (
        (0.24, 0.62, landmarks.launch_tower),
        (0.62, 0.3, rides.saucer),
        (0.86, 0.5, rides.saucer),
    ):
        x, y = plot.at(u, v)
        stage.paint(oval(x, y, 72, 24, SLATE), oval(x, y, 60, 18, "none", YELLOW))
        stage.put(craft(rng), (x, y))
    vignettes.queue(stage, plot.part(0.3, 0, 0.98, 1).row(0.92))
    stage.scatter(plot, any_emoji("🧳📡🔭🛢🔋🤖🧰", 30, 48), 9)
    crowd(stage, plot)


def alien_village(stage: Stage, plot: Plot) -> None:
    _craters(stage, plot, "#f3a9b8")
    vignettes.picnic(stage, plot.at(0.4, 0.7))
    stage.scatter(plot.part(0, 0.1, 1, 0.5), buildings.fruit_house, 3, tilt=3)
    stage.scatter(plot, plants.giant_toadstool, 8, overlap=0.15)
    stage.scatter(plot, one_of((6, animals.alien), (1, stage.setting.people)), tilt=14)


def cheese_mine(stage: Stage, plot: Plot) -> None:
    _craters(stage, plot, "#ffe27a")
    stage.put(landmarks.crane(stage.rng), plot.at(0.7, 0.6))
    stage.scatter(plot, any_emoji("🧀", 30, 78), 10, tilt=20)
    stage.scatter(plot, rides.food_car, 2)
    stage.scatter(plot, Animals("🐄", 1), 2)
    stage.scatter(
        plot, one_of((4, vignettes.people_with(stage, holding="🧀⛏🪏🪣🥖")), (1, any_emoji("🐁", 30, 42)))
    )


def crystal_garden(stage: Stage, plot: Plot) -> None:
    _craters(stage, plot, "#8fdccb")
    stage.line_up(plot.row(0.28), stage.stream(buildings.dome), (4, 20), upright=True)
    field(stage, plot.part(0.04, 0.55, 0.48, 0.95))
    stage.scatter(plot, lambda rng: plants.crystal(rng).scaled(1.7), 8)
    crowd(stage, plot)


def coral_garden(stage: Stage, plot: Plot) -> None:
    grounds.sand(stage, plot, "#f7c9c0")
    stage.scatter(plot, Animals(cast.SEA_ANIMALS, 0.9), 8, tilt=25)
    stage.scatter(plot, stage.setting.people, 9)
    stage.scatter(plot, stage.lost_thing, 4, tilt=30)
    stage.scatter(
        plot, one_of((1, animals.fish), (1, any_emoji(cast.FISH, 32, 52))), 16, tilt=25, afloat=True
    )
    stage.scatter(plot, one_of((3, plants.coral), (1, plants.seaweed)), 50, overlap=0.15)


def wreck(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    grounds.sand(stage, plot, "#a9d3c5")
    stage.put(landmarks.pirate_ship(rng), plot.at(0.4, 0.62), rng.choice((-13, 13)))
    stage.put(emoji("🐙", 120), plot.at(0.83, 0.5))
    stage.scatter(plot, any_emoji("🪙🪙🪙💍⚓🗝🏺🦪", 20, 36), 16, tilt=50)
    stage.scatter(plot, plants.seaweed, 6, overlap=0.15)
    stage.scatter(
        plot, one_of((3, vignettes.people_with(stage, holding="💎🪙👑🪏🗺")), (2, stage.setting.animal))
    )
