"""Proposing poses by the directions of edges alone: for a thing hidden in its surroundings' colours.

Every place, angle and size is tried with a few of the card's edge points, on maps of how well the board
agrees with each direction (Steger, "Occlusion, clutter, and illumination invariant object recognition", 2002;
Hinterstoisser et al., "Gradient response maps", 2012). The best are then aligned on finer and finer pixels.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache, partial

import cv2
import numpy as np

from vision.matching.board import Board
from vision.matching.compute import Array, kernel
from vision.matching.directions import BINS, BLANK_RESPONSE, Layer, directions, layer_of, sharp_view
from vision.matching.outline_template import Outline, OutlineTemplate
from vision.matching.scope import Range, Region, compose, scale_of
from vision.matching.subject import Subject

# An outline's least size on a layer, where the board has the pixels; and its greatest when it is scored.
_LAYER_SIZE, _SCORED_SIZE = 10.0, 26.0
_LARGEST_LAYER = 4.2e6  # Pixels. This bounds the time and memory that a large board takes.
_SCALES_PER_OCTAVE = 5
_TURN = 1.1  # How far an outline's edges move from one angle to the next, in coarse pixels.
_EDGE_POINTS = 48  # A multiple of 8.
_PEAKS, _PEAKS_AREA = 300, 20_000  # At each scale; more on a layer of more coarse pixels than that.
_KEPT_PER_SCALE, _FINALISTS = 20, 40
_RIGID, _SUPPLE = 10.0, 0.05
_SAME_POSE = 0.2  # Of the outline's radius.
_SLACK = 0.08  # Round the caller's angles and scales: in radians, and as a share.
_CHUNK = 2048  # Places worked on together, so that their sums stay in the fastest cache.


def outline_poses(
    board: Board, subject: Subject, scales: Range, arc: Range, region: Region | None, keep: int
) -> tuple[Array, Array]:
    """Return up to `keep` distinct poses, the best first, and their `outline_scores`.

    `subject` is a card's whole reading. `scales` are from its pixels, and `arc` is as in `Scope`.
    """
    outline = Outline(subject)
    box, layers = _layers(board, region, scales[1] * math.hypot(subject.card_width, subject.card_height))
    area = (box[2] - box[0]) * (box[3] - box[1])
    finest = max(math.ceil(math.log2(max(area, 1) / _LARGEST_LAYER)), 0)
    is_allowed = partial(_are_allowed, subject, scales, arc, region or (0, 0, board.width, board.height))
    found = [(np.empty((0, 2, 3)), np.empty(0))]
    count = math.ceil(math.log2(scales[1] / scales[0]) * _SCALES_PER_OCTAVE) or 1
    for scale in np.geomspace(*scales, 2 * count + 1)[1::2]:
        half_octaves = math.floor(2 * math.log2(scale * outline.size / _LAYER_SIZE))
        if finest and half_octaves < finest - 2:
            continue  # It would be too small to make out on the largest layer.
        step = 2 ** (max(half_octaves, finest) / 2)
        poses, scores = _search_layer(layers(step), outline, scale / step, arc)
        poses *= step
        poses[:, :, 2] += box[:2]
        allowed = is_allowed(poses)
        found.append(_best_apart(outline, poses[allowed], scores[allowed], max(_KEPT_PER_SCALE, keep)))
    poses, scores = map(np.concatenate, zip(*found, strict=True))
    poses, _ = _best_apart(outline, poses, scores, max(_FINALISTS, keep))
    poses, scores = _refine(board, outline, poses)
    allowed = is_allowed(poses)
    return _best_apart(outline, poses[allowed], scores[allowed], keep)


def outline_scores(board: Board, subject: Subject, poses: Array) -> Array:
    """Return how strongly the edges at each pose speak for the card, once the pose has settled.

    This is Fisher's z of the directions' correlation, times the root of the number of pixels on the edges.
    So a pose that shrinks the card needs a better correlation. `subject` is the card's whole reading.
    """
    return _refine(board, Outline(subject), poses)[1]


def _layers(board: Board, region: Region | None, reach: float) -> tuple[Region, Callable[[float], Layer]]:
    """Return the box to search, and its layer for a step. Those of the whole board are kept."""
    whole = (0.0, 0.0, float(board.width), float(board.height))
    left, top, right, bottom = np.clip(np.add(region or whole, [-reach] * 2 + [reach] * 2), 0, whole[2:] * 2)
    box = (left, top, right, bottom)
    return box, board.layers if box == whole else lru_cache(1)(partial(layer_of, board.colour, box))


def _search_layer(layer: Layer, outline: Outline, zoom: float, arc: Range) -> tuple[Array, Array]:
    """Return poses of about this zoom onto the layer's fine pixels, and their scores."""
    matrix, field, counts = outline.view(zoom)
    fine = OutlineTemplate(matrix, field, counts, outline.centre, _RIGID)
    coarse = OutlineTemplate(matrix * (2, 2, 1), cv2.pyrDown(field), counts[::2, ::2], outline.centre, _RIGID)
    poses = _sweep(layer.responses, outline, coarse, zoom / 2, arc)
    scores = coarse.align(layer.coarse, poses, 3)
    poses = 2 * poses[np.argsort(-scores)[: math.ceil(len(poses) / 4)]]
    # The root is milder than the final score, since a coarse layer shows a small pose nearly in full.
    return poses, _fisher(fine.align(layer.fine, poses, 5)) * math.sqrt(fine.detail)


def _sweep(responses: Array, outline: Outline, template: OutlineTemplate, zoom: float, arc: Range) -> Array:
    """Try every place and angle, and return the poses of the highest peaks."""
    points, bearings = _edge_points(template, zoom)
    count = math.ceil(2 * arc[1] * max(outline.radius * zoom, 4) / _TURN) or 1
    angles = arc[0] + (np.arange(count) + 0.5 - count / 2) * 2 * arc[1] / count
    cos, sin = np.cos(angles), np.sin(angles)
    linears = zoom * np.array([[cos, sin], [-sin, cos]]).transpose(2, 0, 1)
    shifts = np.rint(linears @ (points - outline.centre[:, None])).astype(np.int64)
    bins = np.rint((bearings - 2 * angles[:, None]) * BINS / math.tau).astype(np.int64) % BINS
    reach, (_, height, width) = int(np.abs(shifts).max()), responses.shape
    padded = np.pad(responses, ((0, 0), (reach, reach + 1), (reach, reach)), constant_values=BLANK_RESPONSE)
    offsets = np.ravel_multi_index((bins, shifts[:, 1] + reach, shifts[:, 0] + reach), padded.shape)
    sums, winners = np.zeros((2, height, padded.shape[2]), np.uint16)
    _sum_responses(padded.ravel(), np.ascontiguousarray(offsets), sums.ravel(), winners.ravel())
    sums[:, width:] = 0
    highest = cv2.dilate(sums, np.ones((3, 3), np.uint8))
    peaks = np.flatnonzero((sums == highest) & (sums > BLANK_RESPONSE * _EDGE_POINTS))
    most = int(_PEAKS * math.sqrt(max(height * width / _PEAKS_AREA, 1)))
    ys, xs = np.divmod(peaks[np.argsort(sums.take(peaks), kind="stable")[-most:]], sums.shape[1])
    linears = linears[winners[ys, xs]]
    return np.dstack([linears, np.column_stack([xs, ys]) - linears @ outline.centre])


def _edge_points(template: OutlineTemplate, zoom: float) -> tuple[Array, Array]:
    """Return strong points spread along the template's edges, and the angles of their vectors."""
    (xs, ys), (across, down) = template.points * zoom, template.vectors.T
    strengths, bearings, chosen = np.hypot(across, down), np.arctan2(down, across), []
    for _ in range(_EDGE_POINTS):
        chosen.append(k := strengths.argmax())
        nearness = np.exp(((xs - xs[k]) ** 2 + (ys - ys[k]) ** 2) / -3)
        strengths *= 1 - nearness * (0.6 + 0.2 * np.cos(bearings - bearings[k]))
    return template.points[:, chosen], bearings[chosen]


@kernel
def _sum_responses(responses: Array, offsets: Array, best: Array, winners: Array) -> None:
    """For each place, find the row of offsets whose responses add up highest."""
    sums = np.empty(_CHUNK, np.uint16)
    for start in range(0, len(best), _CHUNK):
        highest, winner = best[start : start + _CHUNK], winners[start : start + _CHUNK]
        for row in range(len(offsets)):
            for x in range(len(highest)):
                sums[x] = 0
            for first in range(0, offsets.shape[1], 8):
                at, rest = offsets[row, first:], responses[start:]
                a, b, c, d = rest[at[0] :], rest[at[1] :], rest[at[2] :], rest[at[3] :]
                e, f, g, h = rest[at[4] :], rest[at[5] :], rest[at[6] :], rest[at[7] :]
                for x in range(len(highest)):
                    sums[x] += np.uint8(a[x] + b[x] + c[x] + d[x] + e[x] + f[x] + g[x] + h[x])
            for x in range(len(highest)):
                winner[x] = row if sums[x] > highest[x] else winner[x]
                highest[x] = max(highest[x], sums[x])


def _refine(board: Board, outline: Outline, poses: Array) -> tuple[Array, Array]:
    """Align each pose on its own view of the board, which may stretch it. Return the poses and scores."""

    @cache
    def template_at(quarter_octaves: int) -> OutlineTemplate:
        return OutlineTemplate(*outline.view(2 ** (quarter_octaves / 4)), outline.centre, _SUPPLE)

    poses, scores = np.array(poses, float), np.empty(len(poses))
    for k in [*range(len(poses))] * 2:  # The second view is taken from where the first left the pose.
        # Neither picture is enlarged, since that would add pixels but no evidence.
        template = template_at(round(4 * math.log2(min(scale_of(poses[k]), 1, _SCORED_SIZE / outline.size))))
        to_board = compose(poses[k], template.matrix)
        field = directions(sharp_view(board.colour, to_board, *template.size)).astype(np.int8)
        to_view = cv2.invertAffineTransform(template.matrix)
        scores[k] = _fisher(template.align(field, to_view[None], 6))[0] * template.detail
        poses[k] = compose(to_board, to_view)
    return poses, scores


def _fisher(correlations: Array) -> Array:
    return np.asarray(np.arctanh(correlations.clip(0, 0.99)))


def _are_allowed(subject: Subject, scales: Range, arc: Range, region: Region, poses: Array) -> Array:
    (a, b, _), (c, d, _) = poses.transpose(1, 2, 0)
    sizes, centres = np.sqrt(np.abs(a * d - b * c)), poses @ (*subject.card_centre, 1)
    is_of_size = (sizes >= scales[0] / (1 + _SLACK)) & (sizes <= scales[1] * (1 + _SLACK))
    is_in_arc = np.arccos(np.cos(np.arctan2(b - c, a + d) - arc[0])) <= arc[1] + _SLACK
    return np.asarray(
        is_of_size & is_in_arc & ((centres >= region[:2]) & (centres <= region[2:])).all(axis=1)
    )


def _best_apart(outline: Outline, poses: Array, scores: Array, most: int) -> tuple[Array, Array]:
    """Return the best poses and their scores, leaving out near repeats of a better one."""
    x, y = outline.centre
    ends = (poses @ [[x - outline.radius, x + outline.radius], [y, y], [1, 1]]).reshape(-1, 4)
    left, kept = np.argsort(-scores, kind="stable"), list[int]()
    while len(left) and len(kept) < most:
        kept.append(best := left[0])
        gaps = np.abs(ends[left] - ends[best]).max(axis=1)
        left = left[gaps > _SAME_POSE * outline.radius * scale_of(poses[best])]
    return poses[kept], scores[kept]
