"""Renders SVG to pixels."""

import io
import math
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
import resvg_py
from PIL import Image

from boards.grid import Box
from vision.loading import Pixels

# Where strips meet changes a few pixels, so their number must not follow the cores: a seed is one board.
_STRIP_PIXELS, _LEAST_STRIPS = 2_000_000, 2
_STRIP_SECONDS = 300
_MOST_PROCESSES = 6
# resvg holds Python's lock while it draws. In processes of their own, strips use every core and
# leave a running server free to answer.
_DRAW_STDIN = (
    "import sys, resvg_py; sys.stdout.buffer.write("
    "resvg_py.svg_to_bytes(svg_string=sys.stdin.buffer.read().decode(), skip_system_fonts=True))"
)


class Layer(NamedTuple):
    """SVG content that paints nothing above `top` or below `bottom`."""

    top: float
    bottom: float
    svg: str


@dataclass(frozen=True)
class Drawing:
    """A large picture: `layers` from back to front, which may use what `definitions` holds."""

    width: float
    height: float
    definitions: str
    layers: tuple[Layer, ...]

    def render(
        self, scale: float, progress: Callable[[float], None] | None = None, part: Box | None = None
    ) -> Pixels:
        """Render the drawing, or a part of it, as RGBA, at `scale` pixels a unit."""
        left, top, right, bottom = part or (0, 0, self.width, self.height)
        width, height = max(round((right - left) * scale), 1), max(round((bottom - top) * scale), 1)
        workers = min(max(cv2.getNumThreads(), 1), _MOST_PROCESSES)
        strips = min(max(math.ceil(width * height / _STRIP_PIXELS), _LEAST_STRIPS), height)
        pixels, finished = np.empty((height, width, 4), np.uint8), []

        def draw(strip: int) -> None:
            first, last = height * strip // strips, height * (strip + 1) // strips
            view = Box(
                left, top + first * (bottom - top) / height, right, top + last * (bottom - top) / height
            )
            seen = (layer.svg for layer in self.layers if layer.top < view.bottom and layer.bottom > view.top)
            document = svg_document(
                f"<defs>{self.definitions}</defs>{''.join(seen)}", view, width, last - first
            )
            command = [sys.executable, "-P", "-c", _DRAW_STDIN]
            drawn = subprocess.run(
                command, input=document.encode(), capture_output=True, check=True, timeout=_STRIP_SECONDS
            )
            pixels[first:last] = _decoded(drawn.stdout)
            finished.append(strip)
            if progress:
                progress(len(finished) / strips)

        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(draw, range(strips)))
        return pixels


def render(content: str, view: Box, scale: float) -> Pixels:
    """Render the part of a small picture inside `view`, as RGBA, at `scale` pixels a unit."""
    width, height = round((view.right - view.left) * scale), round((view.bottom - view.top) * scale)
    document = svg_document(content, view, max(width, 1), max(height, 1))
    return _decoded(resvg_py.svg_to_bytes(svg_string=document, skip_system_fonts=True))


def svg_document(content: str, view: Box, width: int, height: int) -> str:
    left, top, right, bottom = view
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{left} {top} {right - left} {bottom - top}" preserveAspectRatio="none" '
        f'stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round">{content}</svg>'
    )


def _decoded(png: bytes) -> Pixels:
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))
