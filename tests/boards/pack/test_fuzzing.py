"""Damaged packs: each opens or is refused in one line. ZOOMIN_FUZZ_CASES asks for a longer run."""

import io
import json
import os
from random import Random

import pytest
from PIL import Image

from boards.pack import pack_to_zip, read_pack
from boards.pack.manifest import pack_files
from boards.review import Review, Unplaced
from common.errors import InputError
from tests.boards.pack.test_reading import zipped

CASES = int(os.environ.get("ZOOMIN_FUZZ_CASES", "60"))
ODD_VALUES = [
    *(None, True, -1, 0, 1, 10**30, 1.5, float("nan"), float("inf"), [], {}, [[]], [1] * 4, {"x": 1}),
    *(
        "",
        ".",
        "..",
        "/",
        "a" * 5000,
        "a" * 300,
        "\ud800",
        "\0",
        "a\nb",
        "pack.json",
        "cards",
        "C:x",
        "yellow",
    ),
]


def damaged_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        # Headers, at either end, are where most of the parsing is.
        span = rng.choice([len(data), min(len(data), 60), min(len(data), 400)])
        at = rng.randrange(span + 1) * rng.choice([1, -1])
        data[at : at + rng.choice([0, 1, 1, 4])] = rng.choice([rng.randbytes(1), b"\xff" * 4, bytes(4), b""])
    return bytes(data[: rng.choice([len(data)] * 5 + [rng.randrange(len(data) + 1)])])


def damaged_json(value, rng):
    if not isinstance(value, dict | list) or not value or rng.random() < 0.08:
        return rng.choice(ODD_VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = damaged_json(value[key], rng)
    return value


def damaged_zip(pack, rng):
    return damaged_bytes(pack_to_zip(pack), rng)


def damaged_values(pack, rng):
    files, name = pack_files(pack), rng.choice(["pack.json", "pack.json", "extras/review.json"])
    return zipped(files | {name: json.dumps(damaged_json(json.loads(files[name]), rng))})


def damaged_picture(pack, rng):
    picture = io.BytesIO()
    kind = rng.choice(["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "ICO", "DDS", "PPM", "TGA", "EPS"])
    Image.fromarray(pack.cards[0].picture.pixels).resize((16, 16)).save(picture, kind)
    return zipped(pack_files(pack) | {"cards/001.png": damaged_bytes(picture.getvalue(), rng)})


@pytest.mark.parametrize("damage", [damaged_zip, damaged_values, damaged_picture])
def test_a_damaged_pack_opens_whole_or_is_refused(damage, tiny):
    lost = Unplaced(9, "table.jpg", "Blurred.", "blue", tiny.cards[0].picture.data)
    pack = Review({1: ("Weak.",)}, (lost,), ("A note.",)).attached_to(tiny)
    refused = 0
    for seed in range(CASES):
        try:
            opened = read_pack(damage(pack, Random(seed)))
            Review.of(opened)
        except InputError as error:
            assert "\n" not in str(error), seed
            refused += 1
        else:
            assert read_pack(pack_to_zip(opened)) == opened, seed
    assert refused > CASES / 4
