"""Every place at which a card lies on a board pixel for pixel, in colour.

Short runs of the board's pixels are hashed on a sparse lattice. Wherever the card lies, the lattice crosses
it in one of 16 ways, and for each way the card's rarest run names the places to try. Those are struck off at
a wrong pixel (Barnea and Silverman, "A class of algorithms for fast digital image registration", 1972).
"""

from functools import cached_property

import cv2
import numpy as np

from vision.matching.compute import Array

_STEP = 4  # Between the lattice's points, in pixels.
_RUN = 3  # The pixels that a run of eight bytes touches.
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing.
_BLOCKS = (2, 12)  # Blocks of runs along each side of the card: a first look, and a closer one.
_FEW = 8
_NOWHERE = np.empty((0, 2), np.int64)


class ExactIndex:
    def __init__(self, picture: Array) -> None:
        self._picture = np.ascontiguousarray(picture)

    def places(self, card: Array, mask: Array | None = None) -> Array:
        """Return rows of (left, top), in reading order. Where `mask` is zero, the RGB card may differ."""
        (height, width), (board_height, board_width) = card.shape[:2], self._picture.shape[:2]
        if height > board_height or width > board_width:
            return _NOWHERE
        card = np.ascontiguousarray(card)
        mask = None if mask is None else (mask != 0).view(np.uint8)
        starts = self._by_runs(card, mask)
        if starts is None:
            starts = self._by_two_pixels(card, mask)
        if not len(starts):
            return _NOWHERE
        tops, lefts = np.divmod(self._thinned(starts, card, mask), board_width)
        return self._confirmed(np.column_stack([lefts, tops]), card, mask)

    @cached_property
    def _lattice(self) -> tuple[Array, Array]:
        """The hash of the run at each point, and the same sorted."""
        height, width = self._picture.shape[:2]
        shape = ((height - 1) // _STEP + 1, (width - _RUN) // _STEP + 1)
        hashes = _hashed(np.ndarray(shape, np.uint64, self._picture, 0, (3 * width * _STEP, 3 * _STEP)))
        return hashes, np.sort(hashes, axis=None)

    def _by_runs(self, card: Array, mask: Array | None) -> Array | None:
        """Return the numbers of the pixels where the card may start, or None if its runs rule out little."""
        height, width = card.shape[:2]
        if height < _STEP or width < _STEP + _RUN - 1:
            return None
        (lattice, in_order), (board_height, board_width) = self._lattice, self._picture.shape[:2]
        for blocks in _BLOCKS:
            (top, down, rows), (left, across, columns) = (
                _spread(height, blocks),
                _spread(width - _RUN + 1, blocks),
            )
            shape, first = (_STEP, _STEP, rows, columns), top * width + left
            strides = (width, 1, down * width, across)
            hashes = _hashed(np.ndarray(shape, np.uint64, card, 3 * first, [3 * step for step in strides]))
            firsts = in_order.searchsorted(hashes)
            if mask is None and not (in_order.take(firsts, mode="clip") == hashes).any():
                return np.empty(0, np.int64)  # So it is with every photograph.
            counts = in_order.searchsorted(hashes, "right") - firsts
            if mask is not None:
                whole_runs = cv2.erode(mask, np.ones((1, _RUN), np.uint8), anchor=(0, 0))
                counts[np.ndarray(shape, np.uint8, whole_runs, first, strides) == 0] = self._picture.size
            counts = counts.reshape(_STEP, _STEP, -1)
            rarest = counts.min(axis=2)
            total = rarest.sum()
            if not total:
                return np.empty(0, np.int64)
            if total <= lattice.size // (2 if blocks == _BLOCKS[-1] else 16):
                break
        else:
            return None
        starts = []
        for y, x in np.argwhere(rarest).tolist():
            row, column = divmod(int(counts[y, x].argmin()), columns)
            ys, xs = np.divmod(np.flatnonzero(lattice == hashes[y, x, row, column]), lattice.shape[1])
            ys, xs = _STEP * ys - (top + y + row * down), _STEP * xs - (left + x + column * across)
            fits = (ys >= 0) & (xs >= 0) & (ys <= board_height - height) & (xs <= board_width - width)
            starts.append((ys * board_width + xs)[fits])
        return np.sort(np.concatenate(starts))

    def _by_two_pixels(self, card: Array, mask: Array | None) -> Array:
        """Try every start, with the card's most unusual pixel and the one least like that."""
        rows, columns = np.subtract(self._picture.shape[:2], card.shape[:2]) + 1
        alive, colour = np.zeros(self._picture.shape[:2], np.uint8), np.array(cv2.mean(card, mask)[:3])
        alive[:rows, :columns] = 1
        for _ in range(2):
            x, y = cv2.minMaxLoc(np.abs(card - colour) @ np.ones(3), mask)[3]
            if x >= 0:  # Or else nothing of the card counts.
                colour = card[y, x].astype(float)
                shifted = self._picture[y : y + rows, x : x + columns]
                same: Array = cv2.inRange(shifted, tuple(colour), tuple(colour))
                alive[:rows, :columns] &= same
        return np.flatnonzero(alive.view(bool))

    def _thinned(self, starts: Array, card: Array, mask: Array | None) -> Array:
        """Strike off starts by the pixels that are wrong at one of them, for as long as that pays."""
        (height, width), board_width = card.shape[:2], self._picture.shape[1]
        values, failures, turn = self._picture.reshape(-1), 0, 0
        while len(starts) > _FEW and failures < 4:
            before, turn = len(starts), turn + 1
            top, left = divmod(int(starts[int(turn * 0.618 % 1 * before)]), board_width)
            differs = self._picture[top : top + height, left : left + width] != card
            wrong = np.flatnonzero(differs if mask is None else differs & mask.view(bool)[..., None])
            for at in wrong[len(wrong) // 8 :: len(wrong) // 4 + 1].tolist():
                y, byte = divmod(at, 3 * width)
                starts = starts[values[3 * y * board_width + byte :].take(3 * starts) == card.flat[at]]
            failures += len(starts) > 0.9 * before
        return starts

    def _confirmed(self, places: Array, card: Array, mask: Array | None) -> Array:
        height, width = card.shape[:2]
        if len(places) > _FEW:
            (left, top), (right, bottom) = places.min(axis=0), np.add(places.max(axis=0), (width, height))
            # In units of a pixel compared: a call costs about 5,000, and a pixel correlated 100.
            if len(places) * (5000 + width * height) > 100 * (right - left) * (bottom - top):
                same = _same_fingerprint(self._picture[top:bottom, left:right], card, mask)
                return places.compress(same[places[:, 1] - top, places[:, 0] - left], axis=0)
        crops = (self._picture[y : y + height, x : x + width] for x, y in places.tolist())
        return places.compress([not cv2.norm(crop, card, cv2.NORM_INF, mask) for crop in crops], axis=0)


def _hashed(runs: Array) -> Array:
    mixed = runs * _MIXER
    mixed >>= np.uint64(32)
    return mixed.astype(np.uint32, order="C")


def _spread(length: int, most: int) -> tuple[int, int, int]:
    """Return the first, the spacing and the number of blocks along a side, a whole number of steps apart."""
    count = min(most, length // _STEP)
    spacing = max(length // (count + 1) // _STEP, 1) * _STEP
    return (length - _STEP - (count - 1) * spacing) // 2, spacing, count


def _same_fingerprint(picture: Array, card: Array, mask: Array | None) -> Array:
    """Say for each start whether a randomly weighted sum of the pixels there is the card's.

    One correlation does this for all starts (after Karp and Rabin, 1987). About one wrong start in a thousand
    million passes.
    """
    weights = np.random.default_rng(0).normal(size=card.shape[:2]) * (1 if mask is None else mask)
    sums = cv2.filter2D(_scattered(picture), -1, weights, anchor=(0, 0), borderType=cv2.BORDER_CONSTANT)
    return np.asarray(np.abs(sums - np.vdot(_scattered(card), weights)) < 1e-10)


def _scattered(picture: Array) -> Array:
    """Give each colour its own number from 0 to 1, far from those of like colours."""
    packed = cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA).view(np.uint32)[..., 0]
    return np.asarray(packed * np.uint32(0x9E3779B1) / 2.0**32)
