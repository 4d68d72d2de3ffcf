"""Refining a rough box: where its thing really ends, and how well that stands out."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.camera.arrays import Array, size_of
from vision.loading import Pixels

_SIDE = 96
OUTWARDS = np.array([-1, -1, 1, 1])
# As shares of a box's sides: how far a thing may stick out of it, and how far the ground is looked at.
_REACH, _GROUND = 0.6, 0.8
_MARGIN = 0.07
# In a crowd, the network's box tends to end at the chin.
_CROWD_MARGIN, _HEADROOM = (0.12, 0.16, 0.12, 0.1), 0.3
_LAB_STEPS = (20, 9, 9)
_LAB_BINS = (43, 12, 12)
_OWN = 3
"""A thing's own colours are so many times as common in it as on the ground round it."""
_RARE, _COMMON = 0.015, 0.12
"""A colour's share of the ground."""


class Framed(NamedTuple):
    box: Array
    whole: Array
    """The box, grown over ears, tails and antlers."""
    margins: Array
    is_free: bool
    """Whether it ends on all sides."""
    merit: float
    """Up to 1: how good a card the pixels say that it makes."""


def framed(picture: Pixels, box: Array) -> Framed:
    """Return the box grown to hold the whole thing. A side grows only if the thing ends within reach."""
    width, height = box[2:] - box[:2]
    sides = np.tile((np.array([width, height]) + (width + height) / 2) / 2, 2)
    window = _clipped(picture, box + OUTWARDS * _GROUND * sides)
    zoom, origin = np.tile(_SIDE / (window[2:] - window[:2]), 2), np.tile(window[:2], 2)
    small = cv2.resize(_cut(picture, window), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    lab, inner = cv2.cvtColor(small, cv2.COLOR_RGB2Lab), (box - origin) * zoom
    middle = _grown(inner, -0.12)
    colours, own, ground = _colours(lab, middle, _grown(inner, 0.35))
    depth = _enclosure(lab)
    is_enclosed = depth > max(0.25 * np.percentile(_cut(depth, middle), 70), 12)
    body = _patch_at(middle, (own > _OWN * ground)[colours] | is_enclosed & (ground < _RARE + own)[colours])
    left, top, across, down = cv2.boundingRect(body)
    extent = np.array([left, top, left + across, top + down]) / zoom + origin if across else box
    beyond = (extent - box) * OUTWARDS / sides
    ends = beyond < _REACH
    if ends.sum() < 3:
        ends = beyond < _MARGIN
    whole = np.where(ends & (beyond > 0), extent, box)
    margins = np.where(ends, _MARGIN, _CROWD_MARGIN) * sides + 2
    if not ends[1]:
        margins[1] += _HEADROOM * min(max(height - width, 0) * 2, width)
    card = (whole + OUTWARDS * margins - origin) * zoom
    shown = cv2.resize(_cut(lab, middle), (16, 16), interpolation=cv2.INTER_AREA)
    severed = _on_sides(_patch_at(middle, (own > 2 * ground)[colours] & ~_is_ink(lab)), card).max()
    crossed = _on_sides((ground < _COMMON)[colours], card)
    merit = (
        np.interp(np.ptp(shown, axis=(0, 1)).max(), (20, 110), (0.3, 1))  # a blob of one colour
        * np.interp(_variety(lab, body), (10, 40), (0.6, 1))  # a flat shape
        * np.interp(np.minimum(own, ground).sum(), (0.4, 0.8), (1, 0.65))  # in its neighbours' colours
        * np.interp(severed, (0.15, 0.45), (1, 0.65))  # a piece of something larger
        * np.interp(crossed[1] - np.delete(crossed, 1).max(), (0.15, 0.4), (1, 0.7))  # legs with no body
    )
    return Framed(box, whole, margins, bool(ends.all()), float(merit))


def own_pixels(picture: Pixels, box: Array) -> Array:
    """Return how surely each pixel of a tight box is its thing's, from 0 to 1, by its colour and place."""
    window = _clipped(picture, _grown(box, _GROUND))
    zoom = np.tile(_SIDE / (window[2:] - window[:2]), 2)
    small = cv2.resize(_cut(picture, window), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    inner = (box - np.tile(window[:2], 2)) * zoom
    colours, own, ground = _colours(
        cv2.cvtColor(small, cv2.COLOR_RGB2Lab), _grown(inner, -0.12), _grown(inner, 0.1)
    )
    share = _cut((own / (own + ground + 1e-6))[colours], inner)
    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in share.shape), indexing="ij")
    return np.asarray((share**2 + 0.01) * np.interp(np.hypot(x, y), (0.6, 1.25), (1, 0)), np.float32)


def _colours(lab: Array, middle: Array, near: Array) -> tuple[Array, Array, Array]:
    """Return each pixel's colour bin, and the histograms of the middle and of the background."""
    bins = 255 // np.array(_LAB_BINS) + 1
    colours = lab // np.array(_LAB_BINS, np.uint8) @ np.array([bins[1] * bins[2], bins[2], 1])
    own, close, every = (
        np.bincount(part.ravel(), minlength=bins.prod())
        for part in (_cut(colours, middle), _cut(colours, near), colours)
    )
    return colours, own / own.sum(), (every - close) / max((every - close).sum(), 1)


def _patch_at(middle: Array, mask: Array) -> Array:
    count, patches = cv2.connectedComponents(mask.astype(np.uint8), connectivity=4)
    within = np.bincount(_cut(patches, middle).ravel(), minlength=count)
    is_own = within > 0.04 * within.sum()
    is_own[0] = False
    return np.asarray(is_own[patches], np.uint8)


def _variety(lab: Array, body: Array) -> float:
    within = lab[cv2.erode(body, np.ones((5, 5), np.uint8)) > 0]
    return float(np.ptp(within, axis=0).max()) if len(within) else 255.0


def _is_ink(lab: Array) -> Array:
    """Return a mask of dark outlines, which would join everything in a drawing."""
    return np.asarray(cv2.morphologyEx(lab[..., 0], cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8)) > 50)


def _on_sides(mask: Array, card: Array) -> Array:
    """Return the mask's share of the card's left, top, right and bottom edge."""
    shown = _cut(mask, card)
    return np.array([side.mean() for side in (shown[:, 0], shown[0], shown[:, -1], shown[-1])])


def _enclosure(lab: Array) -> Array:
    """Return how strongly each pixel is enclosed, by Boolean map saliency (Zhang and Sclaroff)."""
    depths = np.zeros((3, _SIDE, _SIDE), np.uint16)
    walled = np.ones((_SIDE + 2, _SIDE + 2), np.uint8)
    for depth, channel, step in zip(depths, cv2.split(lab), _LAB_STEPS, strict=True):
        for level in range(int(channel.min()) + step // 2, int(channel.max()), step):
            for side in (channel > level, channel <= level):
                walled[0] = walled[-1] = walled[:, 0] = walled[:, -1] = 1
                walled[1:-1, 1:-1] = side
                cv2.floodFill(walled, None, (0, 0), 0)
                depth += walled[1:-1, 1:-1] * np.uint8(step)
    return np.asarray(np.maximum(depths[0], 2 * depths[1:].max(axis=0)))


def _grown(box: Array, share: float) -> Array:
    return np.asarray(box + OUTWARDS * share * np.tile(box[2:] - box[:2], 2))


def _clipped(picture: Array, box: Array) -> Array:
    return np.asarray(box.round().clip(0, size_of(picture) * 2), int)


def _cut(picture: Array, box: Array) -> Array:
    left, top, right, bottom = _clipped(picture, box)
    return picture[top:bottom, left:right]
