"""The board's spots, filed by what they look like. One like spot on a card proposes a whole pose."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.cores import on_all_cores
from vision.matching.compute import Array, helper, kernel
from vision.matching.instructions import count_bits, prefetch, row_dot
from vision.matching.keypoints import LENGTH, MARGIN, UNIT, spots
from vision.matching.pyramid import PackedPyramid
from vision.matching.scope import allows

_TILE = 256  # A tile's working copies fit in a core's cache.
_OVERLAP = 9 + MARGIN
_FAINTEST_SPOT = 0.35
_MOST_BITS = 13
_SKETCH_BITS = 64
_AXIS_SAMPLES = 1500
_LEAST_LIKENESS = int(0.6 * UNIT * UNIT)
_WIDEST_SKETCH_GAP = 22
_TRIED_FOR_EACH_KEPT = 5
_MOST_COMPARED = 50_000  # For one card spot.
_NO_SPOTS: tuple[Array, Array] = (np.empty((0, 4), np.float32), np.empty((0, LENGTH), np.int8))


class Proposals(NamedTuple):
    poses: Array
    anchors: Array
    """The spot of the subject that each pose rests on."""
    likeness: Array

    def likeliest(self, most: int) -> Array:
        """Indices of the poses whose two spots are most alike."""
        return np.argsort(-self.likeness, kind="stable")[:most]


class SpotTable:
    """Descriptors in buckets named by their signs along the principal axes.

    A look-up also tries the nearest other buckets (Lv and others, "Multi-probe LSH", 2007). In a bucket it
    first compares sketches: signs along random axes (Charikar, "Similarity estimation techniques from
    rounding algorithms", 2002).
    """

    def __init__(self, pyramid: PackedPyramid, levels: range, others: "SpotTable | None" = None) -> None:
        """File the spots of these levels of the pyramid, together with those of another table."""
        tiles = [
            (k, left, top, min(left + _TILE, width), min(top + _TILE, height))
            for k, (height, width) in enumerate(pyramid.shapes)
            if k in levels
            for top in range(0, height, _TILE)
            for left in range(0, width, _TILE)
        ]
        parts = on_all_cores(lambda tile: _describe_tile(pyramid, *tile), tiles)
        parts.append(_NO_SPOTS if others is None else others._columns[1::2])
        count = sum(len(frames) for frames, _ in parts)
        self._bits = min(_MOST_BITS, (count // 40).bit_length())
        stride = count // _AXIS_SAMPLES + 1
        self._axes = _axes(np.concatenate([descriptors[::stride] for _, descriptors in parts]), self._bits)
        named = on_all_cores(lambda part: self._keys(part[1], 0), parts)
        sizes = np.bincount(np.concatenate([keys.ravel() for keys, _ in named]), minlength=1 << self._bits)
        starts = np.concatenate([[0], np.cumsum(sizes)])
        columns = (
            np.empty((count, 4), np.float32),
            np.empty(count, np.uint64),
            np.empty((count, LENGTH), np.int8),
        )
        ends, words = starts.copy(), columns[2].view(np.uint64)
        while parts:  # Each is freed as soon as it is filed.
            (frames, descriptors), (keys, sketches) = parts.pop(0), named.pop(0)
            _file(keys, frames, sketches, descriptors.view(np.uint64), ends, *columns[:2], words)
        self._columns: tuple[Array, Array, Array, Array] = (starts, *columns)

    def propose(
        self, frames: Array, descriptors: Array, bounds: Array, flipped_bits: int, keep: int
    ) -> Proposals:
        """The poses that lay each card spot on the `keep` board spots most like it.

        The `flipped_bits` least certain bits of a bucket's name are tried both ways.
        """
        keys, sketches = self._keys(descriptors, min(flipped_bits, self._bits))
        room = len(frames) * keep + 1
        poses, anchors, likeness = np.empty((room, 2, 3)), np.empty((room, 2)), np.empty(room, np.int64)
        chains = np.empty((2, 2 * _MOST_COMPARED), np.uint32)
        query = (keys, frames, sketches, descriptors)
        count = _propose(*self._columns, *query, bounds, keep, chains, poses, anchors, likeness)
        return Proposals(poses[:count], anchors[:count], likeness[:count])

    def _keys(self, descriptors: Array, flipped_bits: int) -> tuple[Array, Array]:
        keys = np.empty((len(descriptors), 1 << flipped_bits), np.uint16)
        sketches, margins = np.empty(len(descriptors), np.uint64), np.empty(self._axes.shape[1], np.float32)
        _keys(descriptors, self._axes, self._bits, flipped_bits, margins, keys, sketches)
        return keys, sketches


def _describe_tile(
    pyramid: PackedPyramid, k: int, left: int, top: int, right: int, bottom: int
) -> tuple[Array, Array]:
    """Return rows of (x, y, cosine, sine), the last two as long as a pixel of the level; and descriptors."""
    step, width, height = 1 << k, right - left + 2 * _OVERLAP, bottom - top + 2 * _OVERLAP
    view = np.array(
        [[width, height, step, 0, (left - _OVERLAP) * step, 0, step, (top - _OVERLAP) * step]], float
    )
    frames, descriptors = spots(pyramid, view, _FAINTEST_SPOT, width * height, border=_OVERLAP)
    return frames.reshape(-1, 6).take((2, 5, 0, 3), axis=1), descriptors.copy()


def _axes(descriptors: Array, count: int) -> Array:
    """Return columns of the sketch's axes and then the buckets'. A last row moves each cut to the mean."""
    sample, axes = descriptors.astype(np.float32), np.zeros((LENGTH + 1, _SKETCH_BITS + 16), np.float32)
    if count:
        mean, principal = cv2.PCACompute(sample, np.empty(0))
        axes[:LENGTH] = np.hstack([_sketch_axes(), np.resize(principal, (16, LENGTH)).T])
        axes[LENGTH] = -mean @ axes[:LENGTH]
    return axes


@cache
def _sketch_axes() -> Array:
    # Any fixed directions will do, and NumPy's random numbers are slow to import.
    scattered = np.sin(np.arange(_SKETCH_BITS * LENGTH) ** 2.0).reshape(-1, LENGTH, LENGTH)
    return np.hstack([*np.linalg.qr(scattered).Q])


@kernel
def _file(
    keys: Array,
    frames: Array,
    sketches: Array,
    descriptors: Array,
    ends: Array,
    all_frames: Array,
    all_sketches: Array,
    all_descriptors: Array,
) -> None:
    """Add each spot at the end of its bucket. A descriptor is four words here."""
    for k in range(len(keys)):
        later = ends[keys[min(k + 8, len(keys) - 1), 0]]
        prefetch(all_frames, 16 * later)
        prefetch(all_sketches, 8 * later)
        prefetch(all_descriptors, LENGTH * later)
        at = np.uint64(ends[keys[k, 0]])
        ends[keys[k, 0]] += 1
        all_sketches[at] = sketches[k]
        for i in range(4):
            all_frames[at, i], all_descriptors[at, i] = frames[k, i], descriptors[k, i]


@kernel
def _keys(
    descriptors: Array,
    axes: Array,
    bits: int,
    flipped_bits: int,
    margins: Array,
    keys: Array,
    sketches: Array,
) -> None:
    for k in range(len(descriptors)):
        for j in range(len(margins)):
            margins[j] = axes[LENGTH, j]
        for i in range(0, LENGTH, 4):
            a, b = np.float32(descriptors[k, i]), np.float32(descriptors[k, i + 1])
            c, d = np.float32(descriptors[k, i + 2]), np.float32(descriptors[k, i + 3])
            for j in range(len(margins)):
                margins[j] += a * axes[i, j] + b * axes[i + 1, j] + c * axes[i + 2, j] + d * axes[i + 3, j]
        sketch, key = np.uint64(0), 0
        for bit in range(_SKETCH_BITS):
            sketch |= np.uint64(margins[bit] > 0) << np.uint64(bit)
        for bit in range(bits):
            key |= int(margins[_SKETCH_BITS + bit] > 0) << bit
        sketches[k], keys[k, 0] = sketch, key
        for flip in range(flipped_bits):
            weakest = 0
            for bit in range(bits):
                if abs(margins[_SKETCH_BITS + bit]) < abs(margins[_SKETCH_BITS + weakest]):
                    weakest = bit
            margins[_SKETCH_BITS + weakest] = 1e9
            for j in range(1 << flip):
                keys[k, (1 << flip) + j] = keys[k, j] ^ (1 << weakest)


@helper
def _lay(frame: Array, x: float, y: float, cos: float, sin: float, pose: Array) -> None:
    """The pose that takes a card spot's frame to a board spot's."""
    area = frame[0, 0] * frame[1, 1] - frame[0, 1] * frame[1, 0]
    a, b, c, d = frame[1, 1] / area, -frame[0, 1] / area, -frame[1, 0] / area, frame[0, 0] / area
    pose[0, 0], pose[0, 1] = cos * a - sin * c, cos * b - sin * d
    pose[1, 0], pose[1, 1] = sin * a + cos * c, sin * b + cos * d
    pose[0, 2] = x - pose[0, 0] * frame[0, 2] - pose[0, 1] * frame[1, 2]
    pose[1, 2] = y - pose[1, 0] * frame[0, 2] - pose[1, 1] * frame[1, 2]


@kernel
def _propose(
    starts: Array,
    board_frames: Array,
    board_sketches: Array,
    board_descriptors: Array,
    keys: Array,
    frames: Array,
    sketches: Array,
    descriptors: Array,
    bounds: Array,
    keep: int,
    chains: Array,
    poses: Array,
    anchors: Array,
    likeness: Array,
) -> int:
    count, pose, heads, links = 0, poses[len(poses) - 1], chains[0], chains[1]
    for q in range(len(frames)):
        _chain_by_gap(starts, board_sketches, keys[q], sketches[q], heads, links)
        # Most of the time would go in waiting for memory, so ask early for all that will be read.
        _fetch_buckets(starts, board_sketches, keys[min(q + 1, len(frames) - 1)])
        _fetch_nearest(heads, links, _TRIED_FOR_EACH_KEPT * (keep + 1), board_descriptors, board_frames)
        kept, worst, bar, tried = 0, 0, _LEAST_LIKENESS, 0
        for gap in range(_WIDEST_SKETCH_GAP + 1):
            if kept == keep and tried >= _TRIED_FOR_EACH_KEPT * (keep + 1):
                break
            link = heads[gap]
            while link:
                entry, link = np.int64(links[link + 1]), links[link]
                tried += 1
                dot = row_dot(descriptors, q, board_descriptors, entry)
                if dot <= bar:
                    continue
                spot = board_frames[entry]
                _lay(frames[q], spot[0], spot[1], spot[2], spot[3], pose)
                if not allows(bounds, pose):
                    continue
                slot = count + (kept if kept < keep else worst)
                kept = min(kept + 1, keep)
                likeness[slot], anchors[slot, 0], anchors[slot, 1] = dot, frames[q, 0, 2], frames[q, 1, 2]
                for i in range(3):
                    poses[slot, 0, i], poses[slot, 1, i] = pose[0, i], pose[1, i]
                if kept == keep:
                    for k in range(keep):
                        if likeness[count + k] < likeness[count + worst]:
                            worst = k
                    bar = likeness[count + worst]
        count += kept
    return count


@helper
def _fetch_buckets(starts: Array, sketches: Array, buckets: Array) -> None:
    for probe in range(len(buckets)):
        for line in range(4):
            prefetch(sketches, 8 * starts[buckets[probe]] + 64 * line)


@helper
def _fetch_nearest(heads: Array, links: Array, count: int, descriptors: Array, frames: Array) -> None:
    for gap in range(_WIDEST_SKETCH_GAP + 1):
        link = heads[gap]
        while link and count:
            entry, link, count = np.int64(links[link + 1]), links[link], count - 1
            prefetch(descriptors, LENGTH * entry)
            prefetch(frames, 16 * entry)


@helper
def _chain_by_gap(
    starts: Array, sketches: Array, buckets: Array, sketch: np.uint64, heads: Array, links: Array
) -> None:
    """Sort the buckets' entries by how many bits of their sketch differ, with no branch to mispredict.

    `heads[gap]` is the first link of a chain; `links[link]` is the next or 0, and the entry follows it.
    """
    for gap in range(_SKETCH_BITS + 1):
        heads[gap] = 0
    link, one, two = np.uint64(2), np.uint64(1), np.uint64(2)
    for probe in range(len(buckets)):
        first = starts[buckets[probe]]
        last = min(starts[buckets[probe] + 1], first + (len(links) - np.int64(link)) // 2)
        for entry in range(np.uint64(first), np.uint64(last)):
            differing = np.uint64(count_bits(sketch ^ sketches[entry]))
            links[link], links[link + one], heads[differing] = heads[differing], entry, link
            link += two
