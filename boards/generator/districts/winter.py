"""Districts of snow and ice."""

from boards.art import animals, buildings, cast, plants, rides
from boards.art.animals import Animals
from boards.art.figure import disc, line, one_of, oval, shape
from boards.art.hats import WARM_HATS
from boards.art.palette import WHITE, lighter
from boards.generator import grounds
from boards.generator.districts import vignettes
from boards.generator.districts.town import crowd
from boards.generator.land import Curve, Plot, blob
from boards.generator.stage import Outline, Stage

SNOW, SNOW_SHADE, FROZEN = "#f6fbff", "#c9def2", "#a9dff5"


def snowfield(stage: Stage, plot: Plot | Outline) -> None:
    grounds.marks(stage, grounds.patch(stage, plot, SNOW), 64, line("M-16 0 Q0 -9 16 0", SNOW_SHADE, 2))


def piste(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    snowfield(stage, plot)
    for v in (0.25, 0.5, 0.75):
        curve, first, last = plot.inset(20).row(v)
        track = curve + Curve.wavy(rng, 0, 22, 240)
        stage.paint(*(line((track + offset).points(first, last, 8), SNOW_SHADE, 2.4) for offset in (0, 7)))
    stage.put_if_free(buildings.chalet(rng), plot.at(0.12, 0.36))
    stage.scatter(plot, stage.lost_thing, 3, tilt=40)
    stage.scatter(plot, plants.snowy_fir, 7, overlap=0.2, tilt=3)
    stage.scatter(plot, one_of((5, rides.skier), (2, rides.sledge), (1, animals.snowball)), tilt=26)


def rink(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    snowfield(stage, plot)
    ice = blob(rng, plot.at(0.5, 0.58), abs(plot.width) * 0.43, plot.height * 0.35)
    stage.paint(line([*ice, ice[0]], SNOW_SHADE, 14), shape(ice, FROZEN, "none"))
    grounds.marks(
        stage, ice, 74, line("M-22 4 C10 6 16 -12 2 -12 C-10 -12 -4 6 24 2", lighter(FROZEN, 0.7), 1.6)
    )
    stage.line_up(plot.part(0.1, 0, 0.9, 1).row(0.19), stage.stream(buildings.stall), (20, 70), upright=True)
    stage.scatter(
        ice, one_of((5, rides.skater), (1, Animals("🐧🦭🐄🦒🐖", 1, WARM_HATS))), tilt=30, overlap=0.02
    )
    stage.forbid_standing(ice)
    stage.scatter(plot, plants.snowy_fir, 5, overlap=0.2, tilt=3)
    crowd(stage, plot)


def snowman_contest(stage: Stage, plot: Plot) -> None:
    snowfield(stage, plot)
    grounds.bunting(stage, plot.at(0.08, 0.25), plot.at(0.92, 0.25))
    stage.put(animals.snowman(stage.rng).scaled(2.3), plot.at(0.5, 0.62))
    vignettes.parade(stage, plot.part(0.1, 0, 0.9, 1).row(0.95))
    stage.scatter(plot, animals.snowman, abs(plot.width) / 45)
    stage.scatter(plot, lambda _: disc(0, -6, 6, WHITE), 8)
    crowd(stage, plot)


def igloos(stage: Stage, plot: Plot) -> None:
    rng = stage.rng
    snowfield(stage, plot)
    for u, v in ((0.22, 0.55), (0.8, 0.72)):
        x, y = plot.at(u, v)
        stage.paint(oval(x, y, 40, 15, SNOW_SHADE, "none"), oval(x, y + 1, 33, 11, "#3f92dc"))
        stage.put(Animals("🦭🐙", 1, WARM_HATS, 0.8)(rng), (x, y + 7), shadow=False)
        stage.put(vignettes.people_with(stage, sit=True, holding="🎣")(rng), (x + 66, y + 6))
    vignettes.camp(stage, plot.at(0.52, 0.5))
    penguins = Animals("🐧", 0.8, scale=1.1)
    stage.line_up(plot.part(0.05, 0, 0.62, 1).row(0.93), stage.stream(penguins), (0, 4))
    stage.scatter(plot, buildings.igloo, 6, tilt=0)
    stage.scatter(
        plot,
        one_of(
            (2, Animals(cast.POLAR_ANIMALS, hats=WARM_HATS)), (2, stage.setting.people), (1, rides.sledge)
        ),
    )
