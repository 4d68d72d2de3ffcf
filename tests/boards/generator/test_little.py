from dataclasses import replace
from itertools import combinations
from random import Random

import cv2
import pytest

from boards.art.emoji import definitions
from boards.art.rendering import render
from boards.generator import DENSITIES, THEMES, density_of
from boards.generator.generate import playable_scene
from boards.generator.little.things import answers_to, thing
from boards.grid import Box
from boards.review import Review

# What a page's margins leave of a 360 px phone.
PHONE = 336


def painted_size(figure):
    view = Box(figure.box.left - 20, figure.box.top - 20, figure.box.right + 20, figure.box.bottom + 20)
    alpha = render(f"<defs>{definitions(figure.svg)}</defs>{figure.svg}", view, 1)[..., 3]
    return cv2.boundingRect((alpha > 60).astype("uint8"))[2:]


@pytest.mark.parametrize("theme", THEMES)
def test_a_sparse_scene_has_a_few_large_things_apart_and_each_name_fits_one(theme):
    scene, named = playable_scene(Random(0), THEMES[theme], DENSITIES["sparse"])
    assert 20 <= len(named) <= len(scene.sprites) <= 60
    for sprite in scene.sprites:
        assert min(painted_size(sprite.figure)) * PHONE / scene.drawing.width >= 28, sprite.figure.name
        left, top, right, bottom = sprite.placed.box
        assert min(left, top, scene.drawing.width - right, scene.drawing.height - bottom) > 0
    for one, other in combinations((sprite.placed.box for sprite in scene.sprites), 2):
        assert (
            max(
                one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom
            )
            > 0
        )
    for sprite in named:
        assert [other for other in scene.sprites if answers_to(other.figure, sprite.figure.name)] == [sprite]


def test_a_light_scene_lies_between_sparse_and_easy():
    _, named = playable_scene(Random(0), THEMES["city"], DENSITIES["light"])
    assert 50 <= len(named) <= 90


def test_a_thing_answers_to_what_a_child_might_call_it():
    assert answers_to(thing("toadstool")(Random(0)), "mushroom")
    assert answers_to(thing("snowy house")(Random(0)), "house")
    assert not answers_to(thing("house")(Random(0)), "snowy house")


def test_every_thing_of_a_sparse_board_is_a_named_card(sparse):
    assert len({card.name for card in sparse.cards} - {None, ""}) == len(sparse.cards) >= 20
    assert all(sparse.card_at(card.places[0].x, card.places[0].y) == card for card in sparse.cards)
    assert not Review.of(sparse).notes


def test_a_pack_tells_its_density(sparse):
    assert (density_of(sparse), density_of(replace(sparse, extras={}))) == ("sparse", None)
    assert len({density.width for density in DENSITIES.values()}) == len(DENSITIES)
