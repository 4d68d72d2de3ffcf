"""Poses on which several spots agree (Lowe, 2004). They hold even where glare spoils the correlation."""

import cv2
import numpy as np

from vision.matching.compute import Array
from vision.matching.subject import Subject
from vision.matching.table import Proposals

_FEWEST_VOTES = 4
# How far agreeing poses may differ: in place, as a share of the size, and in radians or log scale.
_REACH, _TURN = 0.15, 0.3
_CELLS = 8  # Spots in one of so many cells across the subject have one vote between them.


def voted_poses(subject: Subject, proposals: Proposals, most: int) -> Array:
    """Return up to `most` poses, each fitted to the spots that agree on it, those with most votes first."""
    poses, anchors = proposals.poses, proposals.anchors
    turns = (poses[:, 0, 0] + 1j * poses[:, 1, 0]).astype(np.complex64)
    centres = (poses @ (*subject.middle, 1) @ (1, 1j)).astype(np.complex64)
    sizes = np.abs(turns)[:, None]
    agree = np.abs(centres[:, None] - centres) < _REACH * subject.size * sizes
    fitted: list[Array] = []
    for leader in np.argsort(-agree.sum(axis=1), kind="stable")[: 8 * most]:
        voters = np.flatnonzero(agree[leader] & (np.abs(turns - turns[leader]) < _TURN * sizes[leader]))
        cells = (anchors[voters] * _CELLS // subject.size) @ (1, 1000)
        if len(fitted) < most and len(set(cells.tolist())) >= _FEWEST_VOTES:
            on_board = np.einsum("nij,nj->ni", poses[voters, :, :2], anchors[voters]) + poses[voters, :, 2]
            pose, _ = cv2.estimateAffinePartial2D(anchors[voters], on_board, method=cv2.LMEDS)
            if pose is not None and abs(complex(*pose[:, 0]) - turns[leader]) < _TURN * sizes[leader, 0]:
                fitted.append(pose)
            agree[:, voters] = False
    return np.array(fitted).reshape(-1, 2, 3)
