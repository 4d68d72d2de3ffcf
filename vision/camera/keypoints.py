"""SIFT keypoints, and the rough poses that their matches propose."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.camera.arrays import Array, corners_of, inside, project, size_of

_NEIGHBOURS = 4


@dataclass(frozen=True)
class Keypoints:
    points: Array
    descriptors: Array

    def mirrored(self) -> "Keypoints":
        """Return the same points as they would be described in a mirror, by reordering SIFT's bins."""
        cells = self.descriptors.reshape(-1, 4, 4, 8)
        return Keypoints(self.points, np.roll(cells[:, ::-1, :, ::-1], 1, axis=3).reshape(-1, 128))

    def __getitem__(self, chosen: Array) -> "Keypoints":
        return Keypoints(self.points[chosen], self.descriptors[chosen])


def joined(parts: list[Keypoints]) -> Keypoints:
    return Keypoints(np.vstack([p.points for p in parts]), np.vstack([p.descriptors for p in parts]))


def detect(grey: Array, to_grey: Array, most: int, mask: Array | None = None) -> Keypoints:
    """Return RootSIFT keypoints (Arandjelovic and Zisserman, 2012), mapped back through `to_grey`."""
    # Stretching the levels keeps the contrast threshold meaningful in dim light.
    white = max(float(np.percentile(grey[::8, ::8], 98)), 24)
    sift = cv2.SIFT.create(most, contrastThreshold=0.025)
    found, descriptors = sift.detectAndCompute(cv2.convertScaleAbs(grey, alpha=235 / white), mask)
    if not found:
        return Keypoints(np.empty((0, 2)), np.empty((0, 128), np.float32))
    rooted = np.sqrt(descriptors / np.maximum(descriptors.sum(axis=1, keepdims=True), 1))
    return Keypoints(project(np.linalg.inv(to_grey), np.asarray(cv2.KeyPoint.convert(found))), rooted)


def detect_slanted(grey: Array, to_grey: Array, most: int, squeeze: float, directions: int) -> Keypoints:
    """Return keypoints of the picture slanted in several directions (ASIFT: Morel and Yu, 2009)."""
    parts = []
    for step in range(directions):
        turn = np.vstack([cv2.getRotationMatrix2D((0, 0), 180 * step / directions, 1), [0, 0, 1]])
        outline = project(turn, corners_of(size_of(grey)))
        turn[:2, 2] = -outline.min(axis=0)
        width, height = (math.ceil(side) + 1 for side in np.ptp(outline, axis=0))
        turned = cv2.warpAffine(grey, turn[:2], (width, height), borderValue=cv2.mean(grey))
        narrow = max(1, round(width / squeeze))
        slanted = cv2.resize(turned, (narrow, height), interpolation=cv2.INTER_AREA)
        found = detect(slanted, np.diag([narrow / width, 1, 1]) @ turn, most)
        found = found[inside(found.points, size_of(grey))]
        parts.append(Keypoints(project(np.linalg.inv(to_grey), found.points), found.descriptors))
    return joined(parts)


class KeypointIndex:
    """Known keypoints, searchable by their descriptors."""

    def __init__(self, known: Keypoints) -> None:
        self.points = known.points
        self._descriptors = known.descriptors  # FLANN keeps only a pointer to them
        cv2.setRNGSeed(0)
        enough = len(known.points) >= 2 * _NEIGHBOURS
        self._tree = cv2.flann.Index(known.descriptors, {"algorithm": 1, "trees": 3}) if enough else None

    def match(self, seen: Keypoints, same_place: float, ratio: float = 0.85) -> tuple[Array, Array]:
        """Return the indexes, in `seen` and among the known points, of matches that pass the ratio test.

        Known points closer than `same_place` are one detail seen in two views, so not rivals.
        """
        if self._tree is None or not len(seen.points):
            return np.empty(0, int), np.empty(0, int)
        query = np.ascontiguousarray(seen.descriptors)
        nearest, squares = self._tree.knnSearch(query, _NEIGHBOURS, params={"checks": 32})
        places = self.points[nearest.astype(int)]
        is_rival = np.linalg.norm(places - places[:, :1], axis=2) > same_place
        rival = np.where(is_rival, squares, np.inf).min(axis=1)
        clear = np.flatnonzero(squares[:, 0] < ratio**2 * rival)
        # SIFT reports one spot once for each of its orientations; it gets one vote.
        _, once = np.unique(np.round(seen.points[clear]), axis=0, return_index=True)
        return clear[once], nearest[clear[once], 0]

    def homography_from(self, seen: Keypoints, slack: float, least: int) -> tuple[Array | None, int]:
        """Return the homography from `seen` to the known points, or None, and how many matches agree."""
        ours, theirs = self.match(seen, same_place=slack)
        return fit_homography(seen.points[ours], self.points[theirs], slack, least)


def fit_homography(source: Array, target: Array, slack: float, least: int = 8) -> tuple[Array | None, int]:
    """Return a homography on which `least` matches or more agree within `slack` pixels, and their count."""
    if len(source) > 60:
        from scipy.spatial import KDTree  # slow to load, and the server starts without it

        # True matches have the same neighbours on both sides; chance ones seldom do.
        here, there = (np.asarray(KDTree(side).query(side, 13)[1])[:, 1:] for side in (source, target))
        backed = (here[:, :, None] == there[:, None, :]).sum(axis=(1, 2)) >= 2
        source, target = source[backed], target[backed]
    if len(source) < least:
        return None, 0
    homography, agree = cv2.findHomography(source, target, cv2.RANSAC, slack, maxIters=3000, confidence=0.999)
    return (homography, int(agree.sum())) if homography is not None and agree.sum() >= least else (None, 0)
