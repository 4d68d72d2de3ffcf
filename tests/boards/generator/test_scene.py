import os
import re
import subprocess
import sys
import zlib
from random import Random

import pytest

from boards.art import cast
from boards.art.emoji import definitions, emoji
from boards.art.figure import rect
from boards.generator import DENSITIES, THEMES, generate_pack
from boards.generator.candidates import fair_sprites
from boards.generator.scene import Scene, build_scene, drawing_of
from boards.generator.stage import Sprite
from common.errors import InputError


@pytest.mark.parametrize(
    ("theme", "density", "least"),
    [
        ("city", "easy", 500),
        ("winter", "normal", 1000),
        ("countryside", "easy", 500),
        ("space", "easy", 500),
    ],
)
def test_a_scene_is_crowded_and_has_cards_to_spare(theme, density, least):
    scene = build_scene(Random(0), THEMES[theme], DENSITIES[density])
    assert least <= len(scene.sprites) < least * 1.5
    assert len(fair_sprites(scene, DENSITIES[density].zoom)) > 140


def test_a_seed_gives_the_same_scene_in_any_process():
    script = (
        "import random, zlib; from boards.generator import scene, THEMES;"
        "built = scene.build_scene(random.Random(3), THEMES['reef'], scene.DENSITIES['easy']);"
        "print(zlib.crc32(repr(built.drawing).encode()))"
    )
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "1"}
    )
    here = build_scene(Random(3), THEMES["reef"], DENSITIES["easy"])
    assert int(elsewhere) == zlib.crc32(repr(here.drawing).encode())


def thing(*traits, x, side=60):
    return Sprite(rect(0, -side, side, side, "red").named(" ".join(traits), *traits), x, 100, 0, 0)


@pytest.mark.parametrize(
    ("other", "fair"),
    [
        (thing("fox", "cap", x=200), ["fox crown", "fox cap"]),
        (thing("fox", "crown", x=200, side=20), []),
        (thing("fox", "crown", "kite", x=200), ["fox crown kite"]),
        (thing("bus", x=50), ["bus"]),
        (thing("bus", x=370), ["fox crown"]),
    ],
    ids=["look-alike", "small twin", "twin with more", "in front", "cut by the edge"],
)
def test_only_a_whole_figure_without_a_twin_is_fair(other, fair):
    scene = Scene(drawing_of([], 400, 200), (thing("fox", "crown", x=20), other))
    assert [sprite.figure.name for sprite in fair_sprites(scene, 1)] == fair


def test_the_whole_cast_exists_in_plain_shapes():
    characters = {
        character for name, group in vars(cast).items() if name.isupper() for character in "".join(group)
    }
    drawings = definitions("".join(emoji(character, 40).svg for character in characters))
    assert drawings.count('<g id="') == len(characters) > 200
    assert set(re.findall(r"<(\w+)", drawings)) <= {
        "g",
        "path",
        "rect",
        "circle",
        "ellipse",
        "line",
        "polygon",
        "polyline",
    }


@pytest.mark.parametrize(("option", "choice"), [("theme", "seaside"), ("density", "easy")])
def test_an_unknown_option_lists_the_choices(option, choice):
    with pytest.raises(InputError, match=f"no {option} 'lava'.*{choice}"):
        generate_pack(**{option: "lava"})
