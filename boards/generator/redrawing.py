"""Stores a generated pack's vector drawing, and redraws the board and cards from it at any size."""

import gzip
import hashlib
import json
import re
import subprocess
import zlib
from collections.abc import Iterable
from functools import lru_cache
from xml.parsers import expat

import numpy as np
from PIL import Image

from boards.art.rendering import Drawing, Layer, render
from boards.generator.scene import DENSITIES
from boards.grid import Box
from boards.pack import Card, Pack, Picture
from common.errors import InputError
from common.fields import Fields
from vision.loading import Pixels

SCENE_FILE = "scene.json.gz"
_MAX_SCENE_BYTES = 30_000_000
_MAX_NESTING = 40
# Nothing that can load a file, and nothing that is costly to draw.
_SHAPES = {"g", "path", "rect", "circle", "ellipse", "line", "polygon", "polyline"}


def scene_file(drawing: Drawing, board: Picture, cards: Iterable[tuple[Picture, str, Box]]) -> bytes:
    """Serialise the drawings.

    Each is keyed by its picture's digest, so a replaced picture loses its drawing.
    """
    scene = {
        "definitions": drawing.definitions,
        _digest(board): {"width": drawing.width, "height": drawing.height, "layers": drawing.layers},
        **{_digest(picture): {"svg": svg, "view": view} for picture, svg, view in cards},
    }
    return gzip.compress(json.dumps(scene).encode(), compresslevel=6, mtime=0)


def board_at_scale(pack: Pack, scale: float, part: Box | None = None) -> Pixels:
    """Return the board, or a part of it, in RGB at `scale` times its size.

    It is redrawn if the pack has its drawing, and otherwise resampled.
    """
    left, top, right, bottom = part = part or Box(0, 0, pack.width, pack.height)
    size = max(round((right - left) * scale), 1), max(round((bottom - top) * scale), 1)
    found = _drawing_of(pack, pack.board)
    if found is None:
        return _resampled(pack.board.pixels[..., :3], size, part)
    definitions, entry = found
    listed = entry.entries("layers", 100_000)
    layers = tuple(_layer(listed.entries(name, 3, least=3)) for name in listed)
    _require_plain_shapes([layer.svg for layer in layers], _SHAPES | {"use"})
    width = entry.number("width", 1, 1e6)
    unit = width / pack.width
    drawing = Drawing(width, pack.height * unit, "".join(definitions.values()), layers)
    across = (right - left) * unit
    view = Box(left * unit, top * unit, right * unit, top * unit + across * size[1] / size[0])
    try:
        return np.ascontiguousarray(drawing.render(size[0] / across, part=view)[..., :3])
    except subprocess.SubprocessError:
        raise _damaged() from None


def card_at_size(pack: Pack, card: Card, longest_side: int) -> Pixels:
    """Return the card's picture, `longest_side` pixels long.

    It is redrawn if the pack has its drawing, and otherwise resampled.
    """
    factor = longest_side / max(card.picture.width, card.picture.height)
    found = _drawing_of(pack, card.picture)
    if found is None:
        size = max(round(card.picture.width * factor), 1), max(round(card.picture.height * factor), 1)
        return _resampled(card.picture.pixels, size)
    definitions, entry = found
    svg, view = entry.text("svg", _MAX_SCENE_BYTES, least=0), Box(*entry.numbers("view", 4))
    _require_plain_shapes([svg], _SHAPES | {"use"})
    sides = view.right - view.left, view.bottom - view.top
    if min(sides) <= 0:
        raise _damaged()
    used = "".join(definitions.get(name, "") for name in dict.fromkeys(re.findall(r'href="#([^"]+)"', svg)))
    try:
        return render(f"<defs>{used}</defs>{svg}", view, longest_side / max(sides))
    except ValueError:
        raise _damaged() from None


def can_redraw(pack: Pack, picture: Picture) -> bool:
    """Return whether the pack holds the vector drawing of this picture."""
    return _drawing_of(pack, picture) is not None


def density_of(pack: Pack) -> str | None:
    """Return the name of the density that the board was generated at, or None for any other board."""
    found = _drawing_of(pack, pack.board)
    width = found[1].number("width", 1, 1e6) if found else None
    return next((name for name, density in DENSITIES.items() if density.width == width), None)


def _layer(parts: Fields) -> Layer:
    top, bottom, svg = parts
    return Layer(parts.number(top), parts.number(bottom), parts.text(svg, _MAX_SCENE_BYTES, least=0))


def _digest(picture: Picture) -> str:
    return hashlib.sha256(picture.data).hexdigest()[:16]


def _damaged() -> InputError:
    return InputError(f"the pack's {SCENE_FILE} is damaged, or holds more than plain shapes")


def _drawing_of(pack: Pack, picture: Picture) -> tuple[dict[str, str], Fields] | None:
    if SCENE_FILE not in pack.extras:
        return None
    definitions, scene = _parse_scene(pack.extras[SCENE_FILE])
    digest = _digest(picture)
    return (definitions, scene.nested(digest)) if scene.has(digest) else None


@lru_cache(maxsize=1)
def _parse_scene(data: bytes) -> tuple[dict[str, str], Fields]:
    try:
        text = zlib.decompressobj(wbits=31).decompress(data, _MAX_SCENE_BYTES)
    except zlib.error:
        raise _damaged() from None
    scene = Fields.parse(text, SCENE_FILE, InputError)
    definitions = scene.text("definitions", _MAX_SCENE_BYTES, least=0)
    _require_plain_shapes([definitions], _SHAPES)
    groups = re.split(r'(?=<g id=")', definitions)[1:]
    return {group.split('"')[1]: group for group in groups}, scene


def _require_plain_shapes(pieces: list[str], allowed: set[str]) -> None:
    """Refuse SVG that holds more than plain shapes.

    A pack may come from anyone, and full SVG can read files into the picture.
    """
    open_elements: list[str] = []

    def enter(name: str, attributes: dict[str, str]) -> None:
        open_elements.append(name)
        is_target = "use" in allowed and "id" in attributes  # uses of uses multiply without bound
        if name not in allowed or is_target or "filter" in attributes or len(open_elements) > _MAX_NESTING:
            raise _damaged()

    # Pieces are later joined in other combinations, so none may start inside a tag or a comment.
    svg = "".join(pieces)
    if "<!" in svg or "<?" in svg or any(piece[:1] not in "<" for piece in pieces):
        raise _damaged()
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = enter, lambda _: open_elements.pop()
    try:
        parser.Parse(f"<g>{svg}</g>", True)
    except expat.ExpatError:
        raise _damaged() from None


def _resampled(pixels: Pixels, size: tuple[int, int], part: Box | None = None) -> Pixels:
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS, part))
