"""Poses on which several spots agree (Lowe, 2004). They hold even where glare spoils the correlation."""

import cv2
import numpy as np

from vision.matching.compute import Array, kernel
from vision.matching.subject import Subject
from vision.matching.table import Proposals

_FEWEST_VOTES = 4
# How far agreeing poses may differ: in place, as a share of the size, and in radians or log scale.
_REACH, _TURN = 0.15, 0.3
_CELLS = 8  # Spots in one of so many cells across the subject have one vote between them.


def voted_poses(subject: Subject, proposals: Proposals, most: int) -> Array:
    """Return up to `most` poses, each fitted to the spots that agree on it, those with most votes first."""
    poses, anchors = proposals.poses, proposals.anchors
    turns, centres = poses[:, 0, 0] + 1j * poses[:, 1, 0], poses @ (*subject.middle, 1) @ (1, 1j)
    # Each pose becomes a point, such that those that agree with it lie within its scale of it.
    place, turn = centres / (_REACH * subject.size), turns / _TURN
    points, sizes = np.array([place.real, place.imag, turn.real, turn.imag], np.float32), np.abs(turns)
    counts = np.empty(len(poses), np.int64)
    _count_neighbours(points, sizes, counts)
    fitted: list[Array] = []
    for leader in np.argsort(-counts, kind="stable")[: 8 * most]:
        if counts[leader] < _FEWEST_VOTES or len(fitted) == most:
            continue
        voters = np.flatnonzero(np.abs(points - points[:, leader, None]).max(axis=0) < sizes[leader])
        counts[voters] = 0
        cells = (anchors[voters] * _CELLS // subject.size) @ (1, 1000)
        if len(set(cells.tolist())) >= _FEWEST_VOTES:
            on_board = np.einsum("nij,nj->ni", poses[voters, :, :2], anchors[voters]) + poses[voters, :, 2]
            pose, _ = cv2.estimateAffinePartial2D(anchors[voters], on_board, method=cv2.LMEDS)
            if pose is not None and abs(complex(*pose[:, 0]) - turns[leader]) < _TURN * sizes[leader]:
                fitted.append(pose)
    return np.array(fitted).reshape(-1, 2, 3)


@kernel
def _count_neighbours(points: Array, reaches: Array, counts: Array) -> None:
    for i in range(len(counts)):
        count, reach = 0, np.float32(reaches[i])
        for j in range(len(counts)):
            place = max(abs(points[0, j] - points[0, i]), abs(points[1, j] - points[1, i]))
            turn = max(abs(points[2, j] - points[2, i]), abs(points[3, j] - points[3, i]))
            count += max(place, turn) < reach
        counts[i] = count
