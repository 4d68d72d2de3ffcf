"""Cutting out the things that lie on a plain ground, whatever their shape.

The network gives upright boxes round compact things. It sees only the body of a dinosaur or the handle of a
screwdriver, though on a table or a white page their outlines are plain to see.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from vision.camera.arrays import Array, disc, resized, size_of
from vision.loading import Pixels

_SIDE = 640
_GROUNDS = ((40, 10, 30), (70, 14, 30), (120, 24, 16))
"""How much darker than usual the ground may be, how tinted and how steep, in 8-bit Lab.

Pale things need the first, and things that share a shadow need the last.
"""
_LIGHTER, _SMOOTH = 28, 6
_LEAST_GROUND = 0.25
_WALL, _LARGEST_HOLE = 5, 0.025
_NECK, _WIDE_NECK = ((6, 14), (0.2, 0.5)), 0.8
"""Two pieces are one thing if their neck is this share of the thinner one's width.

For pieces of one colour the share goes by the thinner one's radius. Pieces of two colours need a wide neck.
"""
_SAME_COLOUR, _STICK = 16, 3.5
_SHARP = 30
_FREE, _CRISP = 0.75, 0.7
"""The shares of a thing's outline that must lie against the ground, and on a sharp edge."""
_AREAS = (0.0004, 0.12)
_LEAST_GIRTH = 3.0
"""Twice an outline's area over its length. Less is a pin, or the shadow of a pale thing."""
_RAGGED = 1.6
_LAID_OUT = 0.55
"""With less of the picture's content in free things, it is a scene, and they are chance pieces of it."""


def cut_outs(picture: Pixels) -> list[Array]:
    """Return the outline of each thing in a picture of things laid out apart on a plain ground."""
    small = resized(picture, _SIDE / max(size_of(picture)))[0]
    lab = cv2.cvtColor(cv2.medianBlur(small, 3), cv2.COLOR_RGB2Lab).astype(np.float32)
    slope = cv2.morphologyEx(lab, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    grounds = _grounds(lab, slope)
    if not grounds or grounds[0].mean() < _LEAST_GROUND:
        return []
    is_sharp, found = cv2.dilate(slope, disc(5)) > _SHARP, []
    for ground in grounds:
        is_free = cv2.dilate(ground.astype(np.uint8), disc(5)) > 0
        for outline in _outlines(_apart(ground, lab)):
            free, crisp = (mask[outline[:, 1], outline[:, 0]].mean() for mask in (is_free, is_sharp))
            area = cv2.contourArea(outline)
            length = cv2.arcLength(outline, True)
            is_stout = 2 * area > _LEAST_GIRTH * length and length < _RAGGED * cv2.arcLength(
                cv2.convexHull(outline), True
            )
            if free > _FREE and crisp > _CRISP and is_stout and _AREAS[0] < area / ground.size < _AREAS[1]:
                found.append((crisp**4 * free * area**0.1, outline))
    taken, kept = np.zeros(slope.shape, bool), []
    for _, outline in sorted(found, key=lambda each: -each[0]):
        mask = cv2.fillPoly(np.zeros(slope.shape, np.uint8), [outline], 1) > 0
        if taken[mask].mean() < 0.15:
            taken |= mask
            kept.append(((outline + 0.5) * picture.shape[1] / small.shape[1]).astype(np.float32))
    return kept if taken[~grounds[-1]].sum() > _LAID_OUT * (~grounds[-1]).sum() else []


def _grounds(lab: Array, slope: Array) -> list[Array]:
    """Return masks of the commonest smooth colour, each with more of the shadows on it."""
    smooth = lab[slope < _SMOOTH][::7]
    if not len(smooth):
        return []
    bins = (smooth // (32, 8, 8)).astype(int) @ (1024, 32, 1)
    offset = lab - np.median(smooth[bins == np.bincount(bins).argmax()], axis=0)
    light, tint = offset[..., 0], np.hypot(offset[..., 1], offset[..., 2])
    masks = [
        (light > -darker) & (light < _LIGHTER) & (tint < tinted) & (slope < steep)
        for darker, tinted, steep in _GROUNDS
    ]
    return [ndimage.binary_propagation(masks[0], mask=mask) for mask in masks]


def _outlines(labels: Array) -> Iterator[Array]:
    for label, window in enumerate(ndimage.find_objects(labels), 1):
        if window is None:
            continue
        mask, origin = (labels[window] == label).astype(np.uint8), (window[1].start, window[0].start)
        found = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE, offset=origin)[0]
        yield max(found, key=cv2.contourArea).reshape(-1, 2)


def _apart(ground: Array, lab: Array) -> Array:
    """Return labels for all that is not ground, split at its necks.

    A piece joins only one of another colour, so that a stick between two things does not make them one.
    """
    # A hole with a thick wall all round is a pale part of a thing. Others are gaps between things.
    holes, _ = ndimage.label(cv2.morphologyEx(ground.astype(np.uint8), cv2.MORPH_CLOSE, disc(_WALL)))
    solid = ~ground | (np.bincount(holes.ravel()) < _LARGEST_HOLE * ground.size)[holes]
    depth = cv2.distanceTransform(
        cv2.morphologyEx(solid.astype(np.uint8), cv2.MORPH_OPEN, disc(_WALL)), cv2.DIST_L2, 5
    )
    labels = _basins(depth)
    count, inner = labels.max() + 1, labels.ravel()
    peaks = np.zeros(count, np.float32)
    np.maximum.at(peaks, labels.ravel(), depth.ravel())
    sums = [np.bincount(inner, (plane * depth).ravel(), count) for plane in cv2.split(lab - (0, 128, 128))]
    colours = np.stack(sums, axis=1) / np.bincount(inner, depth.ravel(), count).clip(1)[:, None]
    # Light and shade change a colour's strength, but not its hue.
    colours[:, 1:] *= 40 / (np.hypot(colours[:, 1], colours[:, 2])[:, None] + 12)
    colours[:, 0] *= 0.2
    # Labels rise as pieces get thinner.
    thinner = cv2.dilate(labels.astype(np.float32), np.ones((3, 3), np.uint8)).astype(int)
    touch = (labels > 0) & (thinner > labels)
    stout, thin = labels[touch], thinner[touch]
    is_same = np.linalg.norm(colours[stout] - colours[thin], axis=1) < _SAME_COLOUR
    holds = (depth[touch] + 0.5) / peaks[thin] / np.where(is_same, np.interp(peaks[thin], *_NECK), _WIDE_NECK)
    holds[is_same & (holds > 1)] += 100
    firmest = np.ones(count)
    np.maximum.at(firmest, thin, holds)
    joins = (holds > 1) & ((is_same & (peaks[thin] > _STICK)) | (holds == firmest[thin]))
    links = coo_array((joins[joins], (stout[joins], thin[joins])), shape=(count, count))
    return np.asarray(connected_components(links, directed=False)[1][labels])


def _basins(depth: Array) -> Array:
    """Return the watershed of a distance transform, with the deepest basin labelled first."""
    labels, level = np.zeros(depth.shape, np.float32), float(depth.max())
    while level > 0.7:
        is_under = depth >= level
        for _ in range(4 + int(level / 4)):
            np.copyto(labels, cv2.dilate(labels, np.ones((3, 3), np.uint8)), where=is_under & (labels == 0))
        fresh = cv2.connectedComponents((is_under & (labels == 0)).astype(np.uint8))[1]
        labels = np.where(fresh > 0, fresh.astype(np.float32) + labels.max(), labels)
        level *= 0.8
    return labels.astype(int)
