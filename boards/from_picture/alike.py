"""Sorting things into kinds: those that a player could not tell apart on a card.

Drawn things repeat as reprints, which their pixels show. Real ones, such as pennies, differ in every pixel,
so an ImageNet classifier says which look the same.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from scipy.sparse.csgraph import connected_components

from boards.from_picture.framing import OUTWARDS, own_pixels
from boards.from_picture.page_likeness import class_odds
from boards.from_picture.reprints import Reprints
from boards.from_picture.things import Thing, area, shared_area
from boards.grid import Box
from boards.puzzle.marks import cut
from vision.camera.arrays import Array, size_of
from vision.cores import in_parallel
from vision.loading import Pixels
from vision.matching import Match, Matcher

MOST_COPIES = 20
"""A thing that comes oftener is a pattern, and makes no card."""
_TWIN_SCORE = 0.85
_SIDE = 96
_ALIKE, _AKIN = 0.3, 0.52
"""Things that are nearer than the first are of one kind, which any that is nearer than the second joins."""
_TINT = (14, 50)
"""Over these differences of colour, in Lab, the distance grows by 1."""
_OVERLAY = (0.45, 0.73)
"""And over these correlations it falls by 1. To the classifier, all drawings of one style look much alike."""
_PLAIN = 11
"""A middle whose colours spread less than this has no pattern to compare."""
_MARGIN = 0.07


class Kind(NamedTuple):
    """A thing, and a box with a margin round each of its copies."""

    thing: Thing
    clear: list[Box]
    """The one that makes the best card comes first."""
    hidden: list[Box]

    @property
    def boxes(self) -> list[Box]:
        return self.clear + self.hidden


def kinds_of(picture: Pixels, wanted: list[Thing], things: list[Thing]) -> Iterator[list[Kind]]:
    """Yield ever longer lists of the kinds of the `wanted` things. Any of `things` may be a copy."""
    if not wanted:
        return
    reprints, families = Reprints(picture), _families(picture, things)
    matcher = Matcher(picture, lazily=all(thing.outline is not None for thing in wanted))
    kinds: list[Kind] = []
    known: list[Box] = []

    def kind_of(thing: Thing) -> Kind | None:
        if _is_among(thing, known):
            return None
        family = [each.box for each in families.get(thing, [thing])]
        if thing.outline is not None and len(family) == 1:
            return Kind(thing, family, [])
        printed = reprints.of(thing.core)
        clear, hidden = ([_box_round(each, _MARGIN, picture) for each in some] for some in printed[:2])
        if thing.outline is not None:
            return Kind(thing, _distinct(family + clear), [])
        clear = clear if printed.are_exact else family + clear
        turned = (each for each in matches_of(matcher, clear[0]) if each.score > _TWIN_SCORE)
        clear = _distinct(clear + [_box_round(np.array(each.corners) + 0.5, 0, picture) for each in turned])
        return Kind(thing, clear, _without(hidden, clear))

    for kind in in_parallel(kind_of, wanted):
        if (
            kind is None
            or _is_among(kind.thing, known)
            or len(_without(kind.clear, known)) < 0.6 * len(kind.clear)
        ):
            continue
        if _is_one_of(kind.clear[0], [each.clear[0] for each in kinds]):
            continue
        if len(kind.clear) > 1:
            kinds = [each._replace(hidden=_without(each.hidden, kind.clear)) for each in kinds]
            kind = kind._replace(hidden=_without(kind.hidden, [box for each in kinds for box in each.boxes]))
            known += kind.clear
        kinds.append(kind)
        # A thing that seems unique may be a half-hidden copy, whose own search missed the others.
        copies = [box for each in kinds if len(each.clear) > 1 for box in each.boxes]
        kinds = [each for each in kinds if len(each.clear) > 1 or not _is_among(each.thing, copies)]
        yield [each for each in kinds if len(each.boxes) <= MOST_COPIES]


def matches_of(matcher: Matcher, box: Box) -> list[Match]:
    """Return the places of what a box shows, at any angle, with those that differ only in a detail."""
    return matcher.find_all(cut(matcher.picture, box).copy(), scales=(0.8, 1.25), look_alikes=True)


def _families(picture: Pixels, things: list[Thing]) -> dict[Thing, list[Thing]]:
    """Return for each free thing those that look the same, the most typical first."""
    free = [thing for thing in things if thing.is_free]
    if len(free) < 2:
        return {}
    ground = np.median(picture[::8, ::8], axis=(0, 1))
    portraits = [_portrait(picture, thing, ground) for thing in free]
    looks = np.array([class_odds(portrait, _SIDE) for portrait in portraits])
    colours = np.array([_colour(picture, thing) for thing in free])
    distances = (
        (1 - np.corrcoef(looks))
        + np.interp(np.linalg.norm(colours[:, None] - colours, axis=2), _TINT, (0, 1))
        + np.interp(_overlay(portraits), _OVERLAY, (1, 0))
    )
    has_twin = (distances < _ALIKE).sum(axis=1) > 1
    labels = connected_components((distances < _AKIN) & has_twin, directed=False)[1]
    families: dict[Thing, list[Thing]] = {}
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        typical = members[np.argsort(-looks[members] @ looks[members].mean(axis=0))]
        families |= {free[member]: [free[each] for each in typical] for member in members}
    return families


def _overlay(portraits: list[Pixels]) -> Array:
    """Return the correlation of each two portraits, where one is turned to fit the other best.

    Their middles must agree by themselves, or all badges in one frame would be alike.
    """
    polars = []
    for portrait in portraits:
        lab = cv2.cvtColor(cv2.resize(portrait, (32, 32), interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2Lab)
        polars.append(
            cv2.warpPolar(
                lab * np.array([0.4, 1, 1], np.float32), (15, 48), (15.5, 15.5), 16, cv2.INTER_LINEAR
            )
        )
    fits = []
    for rings, noise in ((15, 1e-3), (9, _PLAIN**2)):
        discs, radii = np.array(polars)[:, :, :rings], np.arange(rings)[:, None] + 0.5
        weights = radii / radii.sum() / 48
        discs = (discs - (discs * weights).sum(axis=(1, 2), keepdims=True)) * np.sqrt(weights)
        spectra = np.fft.rfft(discs.reshape(len(discs), 48, -1).astype(np.float32), axis=1).transpose(1, 0, 2)
        products = np.fft.irfft(spectra @ spectra.conj().transpose(0, 2, 1), axis=0).max(axis=0)
        spreads = np.sqrt(products.diagonal())
        fits.append((products + noise) / (np.outer(spreads, spreads) + noise))
    return np.asarray(np.minimum(*fits))


def _portrait(picture: Pixels, thing: Thing, ground: Array) -> Pixels:
    """Return a thing's picture. One with an outline is shown alone, and lying with its heavy end left."""
    if thing.outline is None:
        return cut(picture, _box_round(thing.core.reshape(2, 2), _MARGIN, picture))
    moments = cv2.moments(thing.outline)
    angle = np.arctan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]], np.float32)
    lying = cv2.moments(thing.outline @ turn.T)
    turn *= np.where([[lying["mu30"] < 0], [lying["mu03"] < 0]], -1, 1)
    points = thing.outline @ turn.T
    side = round(1.16 * np.ptp(points, axis=0).max())
    shift = side / 2 - (points.min(axis=0) + points.max(axis=0)) / 2
    shown = cv2.warpAffine(
        picture, np.column_stack([turn, shift]), (side, side), borderMode=cv2.BORDER_REPLICATE
    )
    hull = cv2.convexHull((points + shift).astype(np.int32))
    shown[cv2.fillConvexPoly(np.zeros((side, side), np.uint8), hull, 1) == 0] = ground
    return np.asarray(shown, np.uint8)


def _colour(picture: Pixels, thing: Thing) -> Array:
    """Return a thing's mean colour in Lab. Lightness counts for little: a penny may be dull or bright."""
    own = own_pixels(picture, thing.core)
    small = cv2.resize(cut(picture, Box(*thing.core.astype(int))), size_of(own), interpolation=cv2.INTER_AREA)
    lab = cv2.cvtColor(small, cv2.COLOR_RGB2Lab).reshape(-1, 3)
    light, a, b = np.average(lab, axis=0, weights=own.ravel()) - (0, 128, 128)
    return np.array([0.12 * light, *np.multiply((a, b), 240 / (light + 80))])


def _is_among(thing: Thing, copies: list[Box]) -> bool:
    """Return whether a thing is one of the copies, a part of one, or a jumble of several."""
    if thing.outline is not None:
        return _is_one_of(thing.box, copies)
    boxes = np.array(copies).reshape(-1, 4)
    shares = shared_area(boxes, thing.core) / area(thing.core)
    is_smaller = area(boxes) < 2 * area(thing.core)
    return bool(shares[is_smaller].sum() > 0.4 or (shares[area(boxes) < 12 * area(thing.core)] > 0.8).any())


def _is_one_of(box: Box, others: list[Box]) -> bool:
    boxes, own = np.array(others).reshape(-1, 4), np.array(box)
    return bool((shared_area(boxes, own) > 0.45 * np.maximum(area(boxes), area(own))).any())


def _without(boxes: list[Box], others: list[Box]) -> list[Box]:
    return [box for box in boxes if not _is_one_of(box, others)]


def _distinct(boxes: list[Box]) -> list[Box]:
    kept: list[Box] = []
    for box in boxes:
        if not _is_one_of(box, kept):
            kept.append(box)
    return kept


def _box_round(points: Array, margin: float, picture: Pixels) -> Box:
    box = np.hstack([points.min(axis=0), points.max(axis=0)])
    box = box + OUTWARDS * margin * np.sqrt(area(box))
    return Box(*box.round().clip(0, size_of(picture) * 2).astype(int).tolist())
