from xml.etree import ElementTree

import numpy as np
import pytest

from boards.art.fonts import warning_for
from boards.art.lettering import fitted_text, lettering
from common.errors import InputError
from games.zoomies.art.faces import PHOTO, YOUR_PET, face_pixels, face_svg
from games.zoomies.art.pet import PHOTO_SIZE, Pet, pet_name, pet_photo
from games.zoomies.art.scenes import scenes
from zoomin.cli import main

pytestmark = pytest.mark.usefixtures("computer_fonts")

NAMES = [
    "Jo",
    "Sir Reginald Fluffington the Third",
    "W" * 40,
    "Zoë Nguyễn",
    "ポチ",
    "بسبوسة",
    "मोती 🐶",
    "Шарик",
]


def test_every_scene_has_its_own_picture_and_a_caption_large_enough_to_read():
    drawn = scenes().values()
    assert len({scene.caption for scene in drawn}) == len({scene.picture.svg for scene in drawn}) == 50
    assert max(len(scene.caption) for scene in drawn) <= 48


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_is_drawn_and_fits(name):
    assert pet_name(name) == name and warning_for(name) is None
    fitted = fitted_text(name, 200, 66, 76)
    assert 60 < fitted.width <= 200.1 and fitted.height <= 66.1
    ink = face_pixels(YOUR_PET, Pet(name), 250)[236:312, 16:234].max(axis=2) < 128
    assert ink.sum() > 150
    assert not ink[:, :5].any() and not ink[:, -5:].any()


def test_a_long_name_with_no_space_takes_two_lines():
    ink = face_pixels(YOUR_PET, Pet("ポチ" * 10), 250)[236:312, 16:234].max(axis=2) < 128
    assert np.ptp(np.nonzero(ink)[0]) > 30


def test_a_name_with_no_font_still_prints_and_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("games.zoomies.art.printing.IDS", [YOUR_PET])
    assert main(["print", "zoomies", str(tmp_path / "deck.pdf"), "--pet-name", "เหมียว"]) == 0
    assert "Install Noto Sans Thai" in capsys.readouterr().err and (tmp_path / "deck.pdf").exists()


def test_arabic_letters_are_joined():
    assert lettering("ببب", 50).width < 0.8 * 3 * lettering("ب", 50).width


def test_a_name_is_never_markup():
    card = ElementTree.fromstring(face_svg(YOUR_PET, Pet(pet_name("<script>&</script>"))))
    assert not [part for part in card.iter() if "script" in part.tag or part.text]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("", "empty"),
        (" \t\u200b", "empty"),
        ("Pack", "PACK! is a call"),
        (" mine! ", "MINE! is a call"),
        ("ＺＯＯＭＩＥＳ", "ZOOMIES! is a call"),
        ("x" * 41, "holds 40"),
    ],
)
def test_a_name_that_cannot_be_used(name, message):
    with pytest.raises(InputError, match=message):
        pet_name(name)


@pytest.mark.parametrize(("crop", "colour"), [((0, 0.5, 1), (255, 0, 0)), ((0.9, 0.1, 3), (0, 0, 255))])
def test_the_chosen_part_of_the_photograph_is_on_the_card(crop, colour):
    photo = np.zeros((100, 400, 3), np.uint8)
    photo[:, :200, 0] = photo[:, 200:, 2] = 255
    card = face_pixels(YOUR_PET, Pet("Rex", pet_photo(photo, crop)), 250)
    left, top, right, bottom = PHOTO
    assert np.abs(card[top + 3 : bottom - 3, left + 3 : right - 3].astype(int) - colour).max() < 8


@pytest.mark.parametrize("shape", [(1, 1, 3), (900, 3, 3), (40, 60, 4)])
def test_a_photograph_of_any_shape_fills_the_window(shape):
    photo = pet_photo(np.full(shape, 90, np.uint8))
    assert ((photo.width, photo.height), photo.media_type) == (PHOTO_SIZE, "image/jpeg")
