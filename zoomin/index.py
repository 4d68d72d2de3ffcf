"""The public interface of the matcher. It loads pictures, adds zones and names the file in errors."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

import numpy as np
from PIL import Image

from boards.grid import Grid
from common.errors import InputError
from vision.cores import on_all_cores
from vision.loading import PictureSource, Pixels, flatten, load_picture
from vision.matching import Match, Matcher, UnusableCard
from vision.matching.scope import Range, Region

__all__ = ["Index", "Match"]

Match.__module__ = "zoomin"  # So that a pickle names nothing internal.
_last_unpickled: dict[bytes, "Index"] = {}


class Index:
    """A board, prepared once so that each card is cheap to find. Threads may share one, and it pickles.

    A picture is a path, bytes, an open binary file, a PIL image, or an array that is grey, RGB or RGBA
    (convert OpenCV's BGR first). `grid` cuts the board into zones, as columns x rows.

    Every search takes the same optional limits:

    - `angle`: degrees anticlockwise, one value or `(low, high)`;
    - `scale`: board size over card size, one value or `(low, high)`;
    - `zone`: the number of the zone that holds the card's centre;
    - `region`: `(left, top, right, bottom)` in board pixels, which holds the card's centre;
    - `min_score`: accept every place that scores this much, look-alikes included, and no other.
    """

    def __init__(self, board: PictureSource, *, grid: str = "6x4") -> None:
        self._grid = Grid.parse(str(grid))
        pixels = flatten(load_picture(board))
        with _file_name_in_errors(board):
            self._matcher = Matcher(pixels, lazily=True, copy=isinstance(board, np.ndarray))
        self._height, self._width = pixels.shape[:2]
        self._identity = os.urandom(16)

    def __getstate__(self) -> tuple[Pixels, str, bytes]:
        return self._matcher.picture, str(self._grid), self._identity

    def __setstate__(self, state: tuple[Pixels, str, bytes]) -> None:
        # A pool sends its workers the index again with every batch, and preparing it once is enough.
        pixels, grid, identity = state
        prepared = _last_unpickled.get(identity) or Index(pixels, grid=grid)
        _last_unpickled.clear()
        _last_unpickled[identity] = prepared
        vars(self).update(vars(prepared), _identity=identity)

    def __repr__(self) -> str:
        return f"<zoomin.Index of a {self._width} x {self._height} board, grid {self._grid}>"

    def find(
        self,
        card: PictureSource,
        *,
        angle: float | Range | None = None,
        scale: float | Range | None = None,
        zone: int | None = None,
        region: Region | None = None,
        mask: PictureSource | None = None,
        min_score: float | None = None,
    ) -> Match | None:
        """Return the card's place, or None. `mask` has the card's size, and is zero on what to ignore."""
        limits, pixels = self._limits(angle, scale, zone, region, min_score), _load_card(card, mask)
        with _file_name_in_errors(card):
            match = self._matcher.find(pixels, **limits)
        return match and self._with_zone(match)

    def find_all(
        self,
        card: PictureSource,
        *,
        angle: float | Range | None = None,
        scale: float | Range | None = None,
        zone: int | None = None,
        region: Region | None = None,
        mask: PictureSource | None = None,
        min_score: float | None = None,
    ) -> list[Match]:
        """Return every copy of the card, the best first."""
        limits, pixels = self._limits(angle, scale, zone, region, min_score), _load_card(card, mask)
        with _file_name_in_errors(card):
            return [self._with_zone(match) for match in self._matcher.find_all(pixels, **limits)]

    def find_each(
        self,
        cards: Iterable[PictureSource],
        *,
        angle: float | Range | None = None,
        scale: float | Range | None = None,
        zone: int | None = None,
        region: Region | None = None,
        progress: Callable[[], object] | None = None,
        min_score: float | None = None,
    ) -> list[Match | None]:
        """Return `find` for each card, in order, using all cores. `progress` is called once for each."""
        if isinstance(cards, str | bytes | os.PathLike | Image.Image):
            raise InputError("find_each takes a list of cards; for one card, use find")
        limits, sources = self._limits(angle, scale, zone, region, min_score), list(cards)
        try:
            matches = self._matcher.find_each(
                on_all_cores(load_picture, sources), progress=progress, **limits
            )
        except UnusableCard as error:
            name = _file_name(sources[error.position]) or f"cards[{error.position}]"
            raise InputError(f"{name}: {error}") from None
        return [match and self._with_zone(match) for match in matches]

    def candidates(
        self,
        card: PictureSource,
        count: int = 5,
        *,
        angle: float | Range | None = None,
        scale: float | Range | None = None,
        zone: int | None = None,
        region: Region | None = None,
        mask: PictureSource | None = None,
        min_score: float | None = None,
    ) -> list[Match]:
        """Return up to `count` places, the best first, whether or not they pass. `reason` says why not."""
        if not isinstance(count, Integral) or count < 1:
            raise InputError(f"count must be a whole number of 1 or more, not {count!r}")
        limits, pixels = self._limits(angle, scale, zone, region, min_score), _load_card(card, mask)
        with _file_name_in_errors(card):
            return [self._with_zone(match) for match in self._matcher.candidates(pixels, count, **limits)]

    def zone_of(self, x: float, y: float) -> int:
        """Return the number of the zone that holds a point. Zones count from 1, row by row."""
        return self._grid.zone_of(x, y, self._width, self._height)

    def plot(
        self, matches: Iterable[Match | None] | Match | None = (), labels: Sequence[str] | None = None
    ) -> Image.Image:
        """Draw the board, its grid and the matches, which are numbered from 1 unless labelled.

        A place that has a `reason` is drawn with it, and with the parts that differ.
        """
        from zoomin.plot import draw_finds

        matches = [matches] if matches is None or isinstance(matches, Match) else list(matches)
        if labels is None:
            labels = [f"#{number}" for number in range(1, len(matches) + 1)]
        if len(labels) != len(matches):
            raise InputError(f"there are {len(labels)} labels for {len(matches)} matches")
        finds = [(str(label), match) for label, match in zip(labels, matches, strict=True) if match]
        return draw_finds(self._matcher.picture, self._grid, finds)

    def _with_zone(self, match: Match) -> Match:
        return replace(match, zone=self.zone_of(match.x, match.y))

    def _limits(
        self, angle: object, scale: object, zone: int | None, region: Region | None, min_score: float | None
    ) -> dict[str, Any]:
        if zone is not None:
            if region is not None:
                raise InputError("give a zone or a region, not both")
            boxes = self._grid.boxes(self._width, self._height)
            if zone not in boxes:
                raise InputError(f"the grid {self._grid} has zones 1 to {len(boxes)}, not {zone!r}")
            left, top, right, bottom = boxes[zone]
            region = (left - 0.5, top - 0.5, right - 0.5, bottom - 0.5)
        angles, scales = ((value, value) if isinstance(value, Real) else value for value in (angle, scale))
        return {"angles": angles, "scales": scales, "region": region, "min_score": min_score}


def _load_card(card: PictureSource, mask: PictureSource | None) -> Pixels:
    pixels = load_picture(card)
    if mask is None:
        return pixels
    drawn = load_picture(mask)
    if drawn.shape[:2] != pixels.shape[:2]:
        sizes = ["{1} x {0}".format(*picture.shape) for picture in (drawn, pixels)]
        raise InputError(f"the mask is {sizes[0]} but the card is {sizes[1]}")
    level = drawn[..., 3] if drawn.shape[2] == 4 else drawn.max(axis=2)
    if not level.any():
        raise InputError("the mask is zero everywhere: nothing to match on")
    alpha = pixels[..., 3] if pixels.shape[2] == 4 else np.uint8(255)
    return np.dstack([pixels[..., :3], alpha * (level > level.max() / 2)])


def _file_name(source: object) -> str | None:
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


@contextlib.contextmanager
def _file_name_in_errors(source: PictureSource) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if name := _file_name(source):
            raise InputError(f"{name}: {error}") from None
        raise
