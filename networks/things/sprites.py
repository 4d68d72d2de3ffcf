"""Cut-out things in as many styles as open art gives: four sets of emoji, and zoomin's own figures."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np

from boards.art import amusements, animals, buildings, cast, landmarks, people, plants, rides
from boards.art.emoji import any_emoji, definitions
from boards.art.figure import Figure, Maker
from boards.art.rendering import render
from boards.grid import Box
from networks.things.people import person
from vision.camera.arrays import Array

Sprites = dict[str, list[Array]]
"""RGBA pictures by kind."""

_SIDE = 160
_CANVASES = {"noto": 128, "twemoji": 36, "fluent-emoji-flat": 32, "fluent-emoji": 32}
_KINDS = {
    "Animals & Nature": "animal", "Food & Drink": "object", "Objects": "object", "Activities": "object",
    "Travel & Places": "object", "People & Body": "emoji person",
}  # fmt: skip
_WHOLE_BODY = re.compile(
    r"(wo)?man-(walking|running|standing|dancing|kneeling|biking|juggling|playing|golf|cart)"
)
_NOT_A_THING = re.compile(
    r"skin-tone|facing-right|oclock|thirty|moon|sunrise|sunset|night|city|fog|milky|park"
)
_OWN: dict[str, tuple[int, list[Maker]]] = {
    "person": (1200, [person]),
    "animal": (300, [animals.Animals(cast.HAT_WEARERS, 0.2), people.ANYONE, animals.rider, animals.alien]),
    "object": (
        350,
        [
            *[any_emoji(cast.LOST_THINGS + cast.TRAFFIC + cast.PICNIC + cast.INSTRUMENTS, 40, 70)] * 6,
            *(rides.open_car, rides.bus, rides.rowing_boat, rides.sailing_boat, rides.hot_air_balloon),
            *(buildings.house, buildings.tent, buildings.stall, amusements.parasol, landmarks.pirate_ship),
        ],
    ),
    "scenery": (120, [plants.leafy_tree, plants.fir, plants.bush, plants.stone, plants.seaweed]),
}


def draw_sprites(iconify: Path) -> Sprites:
    """`iconify` is the folder `node_modules/@iconify-json`, with the sets of `_CANVASES`."""
    rng = Random(0)
    sprites: Sprites = {}
    for kind, picture in (*_emoji(iconify), *_own(rng)):
        left, top, width, height = cv2.boundingRect((picture[..., 3] > 100).astype(np.uint8))
        if min(width, height) > 12:
            sprites.setdefault(kind, []).append(picture[top : top + height, left : left + width].copy())
    return sprites


def _emoji(iconify: Path) -> Iterator[tuple[str, Array]]:
    categories = json.loads((iconify / "fluent-emoji-flat" / "metadata.json").read_bytes())["categories"]
    for name, canvas in _CANVASES.items():
        icons = json.loads((iconify / name / "icons.json").read_bytes())["icons"]
        for category, kind in _KINDS.items():
            for icon in categories[category]:
                wanted = _WHOLE_BODY.match(icon) if kind == "emoji person" else True
                if wanted and icon in icons and not _NOT_A_THING.search(icon):
                    body = f'<g stroke-width="1">{icons[icon]["body"]}</g>'
                    # The shaded set is slow to draw.
                    side = _SIDE * (0.7 if name == "fluent-emoji" else 1)
                    yield kind, render(body, Box(0, 0, canvas, canvas), side / canvas)


def _own(rng: Random) -> Iterator[tuple[str, Array]]:
    for kind, (count, makers) in _OWN.items():
        for _ in range(count):
            yield kind, _drawn(rng.choice(makers)(rng))


def _drawn(figure: Figure) -> Array:
    view = Box(*np.add(figure.box, (-3, -3, 3, 3)).tolist())
    svg = f"<defs>{definitions(figure.svg)}</defs>{figure.svg}"
    return render(svg, view, _SIDE / max(figure.width, figure.height))
