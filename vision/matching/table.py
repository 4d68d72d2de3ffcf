"""The board's spots, filed by what they look like. One like spot on a card proposes a whole pose."""

import numpy as np

from vision.matching.compute import Array, kernel, on_all_cores
from vision.matching.keypoints import LENGTH, UNIT, describe, spots
from vision.matching.pyramid import Pyramid
from vision.matching.scope import allows

_BAND_PIXELS = 200_000  # A band's working copies fit in a core's cache.
_BAND_MARGIN = 12
_FAINTEST_SPOT = 0.35
_MOST_BITS = 11
_LEAST_LIKENESS = int(0.6 * UNIT * UNIT)


class SpotTable:
    """Descriptors in buckets named by their signs along the principal axes (multi-probe hashing)."""

    def __init__(self, pyramid: Pyramid) -> None:
        bands = [
            (level, 1 << k, top, top + rows)
            for k, level in enumerate(pyramid.levels)
            for rows in [max(_BAND_PIXELS // level.shape[1], 128)]
            for top in range(0, len(level), rows)
        ]
        parts = on_all_cores(lambda band: _describe_band(*band), bands)
        frames, descriptors = (np.concatenate(column) for column in zip(*parts, strict=True))
        bits = min(_MOST_BITS, (len(frames) // 64).bit_length())
        self._axes, self._middles = _principal_axes(descriptors, bits)
        keys = np.empty(len(frames), np.uint16)
        _bucket_keys(descriptors, self._axes, self._middles, keys)
        order = np.argsort(keys, kind="stable")
        self._frames, self._descriptors = frames.take(order, axis=0), descriptors.take(order, axis=0)
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(keys, minlength=1 << bits))])

    def propose(self, frames: Array, descriptors: Array, bounds: Array, doubts: int, keep: int) -> Array:
        """Return the poses that lay each card spot on the `keep` board spots most like it.

        `frames` take a subject's pixels to each patch's own. The `doubts` least certain signs are tried both ways.
        """
        poses = np.empty((len(frames) * keep, 2, 3))
        table = (self._axes, self._middles, self._starts, self._frames, self._descriptors)
        doubts = min(doubts, len(self._axes))
        return poses[: _propose(*table, frames, descriptors, bounds, doubts, keep, poses)]


def _describe_band(level: Array, step: int, top: int, bottom: int) -> tuple[Array, Array]:
    first = max(top - _BAND_MARGIN, 0)
    smooth, points = spots(level[first : bottom + _BAND_MARGIN], _FAINTEST_SPOT)
    points = points[(points[:, 1] >= top - first) & (points[:, 1] < bottom - first)]
    facings, descriptors = describe(smooth, points)
    points[:, 1] += first
    return np.hstack([points[:, :2], facings]) * np.float32(step), descriptors


def _principal_axes(descriptors: Array, count: int) -> tuple[Array, Array]:
    if not count:
        return np.empty((0, LENGTH), np.float32), np.empty(0, np.float32)
    sample = descriptors[:: len(descriptors) // 2000 + 1].astype(np.float32)
    centred = sample - sample.mean(axis=0)
    _, vectors = np.linalg.eigh(np.einsum("ni,nj->ij", centred, centred))
    axes = np.ascontiguousarray(vectors.T[::-1][:count], np.float32)
    return axes, np.median(np.einsum("ni,ki->nk", sample, axes), axis=0).astype(np.float32)


@kernel
def _along(descriptor: Array, axis: Array) -> float:
    total = np.float32(0)
    for i in range(LENGTH):
        total += np.float32(descriptor[i]) * axis[i]
    return float(total)


@kernel
def _bucket_keys(descriptors: Array, axes: Array, middles: Array, keys: Array) -> None:
    for k in range(len(descriptors)):
        key = 0
        for bit in range(len(axes)):
            key |= (_along(descriptors[k], axes[bit]) > middles[bit]) << bit
        keys[k] = key


@kernel
def _propose(
    axes: Array,
    middles: Array,
    starts: Array,
    board_frames: Array,
    board_descriptors: Array,
    frames: Array,
    descriptors: Array,
    bounds: Array,
    doubts: int,
    keep: int,
    poses: Array,
) -> int:
    count = 0
    margins = np.empty(len(axes))
    probes = np.empty(1 << doubts, np.int64)
    likeness = np.empty(keep, np.int64)
    pose = np.empty((2, 3))
    wanted = np.empty(LENGTH, np.int16)
    for q in range(len(frames)):
        probes[0] = 0
        for bit in range(len(axes)):
            margin = _along(descriptors[q], axes[bit]) - middles[bit]
            probes[0] |= (margin > 0) << bit
            margins[bit] = abs(margin)
        for doubt in range(doubts):
            weakest = 0
            for bit in range(len(axes)):
                if margins[bit] < margins[weakest]:
                    weakest = bit
            margins[weakest] = 1e9
            for k in range(1 << doubt):
                probes[(1 << doubt) + k] = probes[k] ^ (1 << weakest)
        for i in range(LENGTH):
            wanted[i] = descriptors[q, i]
        kept, worst, bar = 0, 0, _LEAST_LIKENESS
        for bucket in probes:
            for entry in range(np.uint64(starts[bucket]), np.uint64(starts[bucket + 1])):
                dot = np.int32(0)
                for i in range(LENGTH):
                    dot = np.int32(dot + np.int32(wanted[i]) * np.int32(board_descriptors[entry, i]))
                if dot <= bar:
                    continue
                cos, sin = board_frames[entry, 2], board_frames[entry, 3]
                for i in range(3):
                    pose[0, i] = cos * frames[q, 0, i] - sin * frames[q, 1, i]
                    pose[1, i] = sin * frames[q, 0, i] + cos * frames[q, 1, i]
                pose[0, 2] += board_frames[entry, 0]
                pose[1, 2] += board_frames[entry, 1]
                if not allows(bounds, pose):
                    continue
                slot = kept if kept < keep else worst
                kept = min(kept + 1, keep)
                likeness[slot] = dot
                for i in range(3):
                    poses[count + slot, 0, i], poses[count + slot, 1, i] = pose[0, i], pose[1, i]
                if kept == keep:
                    for k in range(keep):
                        if likeness[k] < likeness[worst]:
                            worst = k
                    bar = likeness[worst]
        count += kept
    return count
