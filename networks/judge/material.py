"""The openly licensed pictures and fonts that training pairs are made from."""

import json
import pickle
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from skimage import data

from boards.art.rendering import render
from boards.generator import THEMES, draw_board
from boards.grid import Box
from networks.things.sprites import draw_sprites
from vision.loading import load_picture
from vision.matching.compute import Array

_FIRST_SEED = 9000  # Far from the seeds of the benchmark's generated boards.
_SAMPLE_PHOTOGRAPHS = (
    *("astronaut", "brick", "camera", "chelsea", "coffee", "coins", "grass", "gravel"),
    *("immunohistochemistry", "page", "rocket", "text"),
)
_FONT_FOLDERS = ("dejavu", "liberation", "open-sans", "crosextra")


@dataclass(frozen=True)
class Material:
    figures: list[Array]
    """Emoji and zoomin's own figures, as RGBA cut-outs."""
    glyphs: list[Array]
    """One-colour icons, as masks."""
    icons: list[Array]
    """Desktop icons, as RGBA."""
    boards: list[Array]
    photographs: list[Array]
    fonts: list[Path]

    def font(self, name: str) -> Path:
        return next(path for path in self.fonts if name in str(path) and path.stem == name)


def load_material(cache: Path, iconify: Path, share: Path, photographs: Path) -> Material:
    """Gather the material, or read it from `cache` if an earlier run left it there."""
    if not cache.exists():
        cache.write_bytes(pickle.dumps(_gather(iconify, share, photographs)))
    material: Material = pickle.loads(cache.read_bytes())
    return material


def _gather(iconify: Path, share: Path, photographs: Path) -> Material:
    figures = [sprite for sprites in draw_sprites(iconify).values() for sprite in sprites]
    boards = []
    for seed, theme in enumerate(THEMES, _FIRST_SEED):
        drawn = draw_board(seed, theme)
        boards.append(drawn.pixels)
        figures += [candidate.picture for candidate in islice(drawn.candidates, 60)]
    samples = [
        np.asarray(Image.fromarray(getattr(data, name)()).convert("RGB")) for name in _SAMPLE_PHOTOGRAPHS
    ]
    others = [load_picture(path) for path in sorted(photographs.glob("*.jpg"))[::12]]
    icons = [path for path in sorted(share.glob("icons/Tango/[23][24]x*/*/*.png")) if not path.is_symlink()]
    fonts = [
        path for folder in _FONT_FOLDERS for path in sorted(share.glob(f"fonts/truetype/{folder}/*.ttf"))
    ]
    return Material(
        figures,
        [glyph for name in ("mdi", "tabler") for glyph in _glyphs(iconify / name)],
        [np.asarray(Image.open(path).convert("RGBA")) for path in icons],
        boards,
        samples * 4 + others,
        [path for path in fonts if "Math" not in path.name],
    )


def _glyphs(icon_set: Path) -> list[Array]:
    icons = list(json.loads((icon_set / "icons.json").read_bytes())["icons"].values())[::10]
    masks = (render(icon["body"], Box(0, 0, 24, 24), 4)[..., 3].copy() for icon in icons)
    return [mask for mask in masks if cv2.countNonZero(mask) > 300]
