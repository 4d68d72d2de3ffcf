"""Chooses the part of a board, and the targets in it, that can be searched on one sheet, even in grey."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from boards.generator import DEFAULT_DENSITY, DENSITIES, board_at_scale, can_redraw, density_of
from boards.grid import Box
from boards.pack import Card, Pack, Place
from boards.printing.document import LEAST_DPI, PIXELS_PER_MM
from boards.review import Review
from common.errors import InputError
from vision.loading import Pixels

TARGETS = 10
# A target's size is the side of a square with its area.
LEAST_MM, GOOD_MM, _OBVIOUS_MM = 7.0, 12.0, 24.0
_EDGE_MM, _APART_MM = 1.0, 45.0
# A puzzle or a little scene is shown whole unless a part of it would be this much larger.
_WORTH_CROPPING = 1.3
_ZOOM_STEP = 1.12
# The standard deviation of the greys where a target lies.
_LEAST_CONTRAST, _GOOD_CONTRAST = 8.0, 50.0
_SEARCH_PIXELS_PER_MM = 6
_MOST_SEARCHES = 3 * TARGETS
# The matcher's scores for a place that might be mistaken for the target, and for one that will be.
_ALIKE, _TWIN = 0.7, 0.95
_UNCONFIRMED = 0.1
_COLOUR_WORD = re.compile(r"\b(red|orange|yellow|green|blue|purple|pink|brown)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Target:
    """A card, and those of its places that the sheet shows."""

    card: Card
    places: tuple[Place, ...]


@dataclass(frozen=True)
class Excerpt:
    """The part `view` of a board, to be printed at `scale` millimetres to a board pixel."""

    view: Box
    scale: float
    picture: Pixels
    targets: tuple[Target, ...]


def choose_excerpt(pack: Pack, width: float, height: float) -> Excerpt:
    """Return the best excerpt that fits in `width` x `height` millimetres."""
    view, scale = _choose_view(pack, width, height)
    picture = board_at_scale(pack, scale * PIXELS_PER_MM, view).copy()
    # A key that is set into its scene would give every target a second place.
    for box in pack.puzzle.key.values() if pack.puzzle else ():
        picture[_cells(box, view, picture)] = 255
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)
    targets = _choose_targets(pack, view, scale, grey)
    if not targets:
        raise InputError(
            f"no worksheet can be made of {pack.name}: "
            "none of its cards has a sure place, and is large and clear enough to find in black and white"
        )
    return Excerpt(view, scale, picture, tuple(sorted(targets, key=lambda target: target.card.id)))


def side_of(place: Place) -> float:
    """Return the side of a square with the place's area, in board pixels."""
    return math.sqrt(max(cv2.contourArea(np.array(place.corners, np.float32)), 1))


def _bounds(place: Place) -> Box:
    xs, ys = zip(*place.corners, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _cells(box: Box, view: Box, picture: Pixels) -> tuple[slice, slice]:
    """Return the rows and columns of a box of the board, in a picture of `view`."""
    zoom = picture.shape[1] / (view.right - view.left)
    left, top, right, bottom = (np.subtract(box, view[:2] * 2) * zoom).round().clip(0).astype(int)
    return slice(top, bottom), slice(left, right)


def _choose_view(pack: Pack, width: float, height: float) -> tuple[Box, float]:
    """Return a view and its scale: near enough for a typical target, and wide enough to hold ten."""
    scene = pack.puzzle.scene if pack.puzzle else Box(0, 0, pack.width, pack.height)
    whole = min(width / (scene.right - scene.left), height / (scene.bottom - scene.top))
    if not pack.cards:
        return scene, whole
    typical = median(side_of(card.places[0]) for card in pack.cards)
    is_composed = pack.puzzle or DENSITIES[density_of(pack) or DEFAULT_DENSITY].little
    filling = max(width / pack.width, height / pack.height)
    scale = max(GOOD_MM / typical, 0 if is_composed else filling)
    if not can_redraw(pack, pack.board):
        scale = min(scale, max(25.4 / LEAST_DPI, LEAST_MM * _ZOOM_STEP / typical))
    scales = []
    while scale > whole * (_WORTH_CROPPING if is_composed else _ZOOM_STEP):
        scales.append(scale)
        scale /= _ZOOM_STEP
    views = [(_fullest_view(pack, scene, each, width, height), each) for each in scales] + [(scene, whole)]
    # A few more than are needed leave a choice.
    return max(views, key=lambda view: min(len(_in_view(pack, *view)), TARGETS + 4))


def _fullest_view(pack: Pack, scene: Box, scale: float, width: float, height: float) -> Box:
    across, down = min(width / scale, scene.right - scene.left), min(height / scale, scene.bottom - scene.top)
    large = [card.places[0] for card in pack.cards if side_of(card.places[0]) * scale >= LEAST_MM]
    boxes = np.array([_bounds(place) for place in large]).reshape(-1, 4)
    lefts = np.linspace(scene.left, scene.right - across, 40)[:, None]
    tops = np.linspace(scene.top, scene.bottom - down, 40)[:, None]
    edge = _EDGE_MM / scale
    in_columns = (boxes[:, 0] >= lefts + edge) & (boxes[:, 2] <= lefts + across - edge)
    in_rows = (boxes[:, 1] >= tops + edge) & (boxes[:, 3] <= tops + down - edge)
    column, row = divmod(int(np.argmax(in_columns.astype(int) @ in_rows.T)), len(tops))
    left, top = float(lefts[column, 0]), float(tops[row, 0])
    return Box(left, top, left + across, top + down)


def _in_view(pack: Pack, view: Box, scale: float) -> list[Target]:
    """Return the cards that the view shows large enough, with no copy cut by its edge."""
    board = pack.puzzle.scene if pack.puzzle else Box(0, 0, pack.width, pack.height)
    # A place may overhang the board's own edge, where nothing is lost.
    low = np.where(np.isclose(view[:2], board[:2]), -np.inf, view[:2])
    high = np.where(np.isclose(view[2:], board[2:]), np.inf, view[2:])
    targets = []
    for card in pack.cards:
        shown = tuple(
            p for p in card.places if view.left <= p.x <= view.right and view.top <= p.y <= view.bottom
        )
        is_whole = all(((low <= place.corners) & (high >= place.corners)).all() for place in shown)
        if shown and is_whole and median(map(side_of, shown)) * scale >= LEAST_MM:
            targets.append(Target(card, shown))
    return targets


def _choose_targets(pack: Pack, view: Box, scale: float, grey: Pixels) -> list[Target]:
    """Return clear targets that lie well apart, and that have no twin once the colours are gone."""
    merits = {target: _merit(target, view, scale, grey) for target in _in_view(pack, view, scale)}
    search, doubts = _GreySearch(grey, view, scale), Review.of(pack).doubts
    chosen: list[Target] = []
    searched: set[Target] = set()

    def worth(target: Target) -> float:
        gaps = (other.card.distance_to(target.places[0].x, target.places[0].y) * scale for other in chosen)
        return merits[target] * min([_APART_MM, *gaps])

    # Searching is slow and can only lower a merit, so a target is searched for only once it leads.
    while len(chosen) < TARGETS:
        best = max(merits if len(searched) < _MOST_SEARCHES else searched, key=worth, default=None)
        if best is None or not worth(best):
            break
        if best in searched:
            chosen.append(best)
        else:
            searched.add(best)
            merits[best] *= search.distinctness(best.card, is_doubtful=bool(doubts.get(best.card.id)))
    return chosen


def _merit(target: Target, view: Box, scale: float, grey: Pixels) -> float:
    """Return how well a target suits a grey print, from 0 (not at all) to 1."""
    place = target.places[0]
    contrast = float(grey[_cells(_bounds(place), view, grey)].std())
    if contrast < _LEAST_CONTRAST:
        return 0
    size = side_of(place) * scale
    merit = min(contrast / _GOOD_CONTRAST, 1) * min(size / GOOD_MM, 1, _OBVIOUS_MM / size)
    return merit / 4 if _COLOUR_WORD.search(target.card.name or "") else merit


class _GreySearch:
    """Looks for cards in a view, as a black-and-white printer would show both."""

    def __init__(self, grey: Pixels, view: Box, scale: float) -> None:
        # Imported late: the matcher takes a second to load, and no other printing needs it.
        from vision.matching import Matcher

        self._view, self._zoom = view, min(scale * _SEARCH_PIXELS_PER_MM, 1)
        factor = self._zoom * (view.right - view.left) / grey.shape[1]
        small = cv2.resize(grey, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
        self._matcher = Matcher(cv2.cvtColor(small, cv2.COLOR_GRAY2RGB))

    def distinctness(self, card: Card, *, is_doubtful: bool) -> float:
        """Return 1 if nothing else in the view looks like the card, down to 0 if it has a twin."""
        from vision.matching import UnusableCard

        picture = card.picture.pixels.copy()
        picture[..., :3] = cv2.cvtColor(picture[..., :3], cv2.COLOR_RGB2GRAY)[..., None]
        own = rival = 0.0
        with suppress(UnusableCard):
            for match in self._matcher.find_all(picture, min_score=_ALIKE):
                if card.is_at(self._view.left + match.x / self._zoom, self._view.top + match.y / self._zoom):
                    own = max(own, match.score)
                else:
                    rival = max(rival, match.score)
        if own:
            return float(np.interp(rival / own, (_ALIKE, _TWIN), (1, 0)))
        # A person sees targets that the matcher does not, such as those that a puzzle has redrawn.
        return 0 if is_doubtful or rival > _TWIN else _UNCONFIRMED
