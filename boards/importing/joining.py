"""Stitching overlapping photographs of a flat board into one picture.

OpenCV's stitcher expects a camera that turns on the spot, or a scanner. A phone that moves over a table is
neither, but between two views of one plane a homography is exact.
"""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from common.errors import InputError
from vision.camera.arrays import Array, limit_area, limit_side, project, size_of
from vision.camera.keypoints import KeypointIndex, Keypoints, detect
from vision.cards.straightening import rectangle
from vision.loading import Pixels

MAX_PARTS = 9
_PART_SIDE = 3000
_SEARCH_PIXELS = 1_500_000
_MAX_SIDE = 5000
_FEWEST_AGREEING = 25
_SLACK = 4  # pixels


def joined(parts: Sequence[tuple[str, Pixels]]) -> Pixels:
    """Return the named pictures, in any order and any way up, stitched in the plane of the first."""
    if len(parts) > MAX_PARTS:
        raise InputError(f"the board is in {len(parts)} parts, over the limit of {MAX_PARTS}")
    pictures = [limit_side(picture, _PART_SIDE) for _, picture in parts]
    keypoints = [_keypoints(picture) for picture in pictures]
    indexes = [KeypointIndex(each) for each in keypoints]
    links = []
    for one, other in combinations(range(len(parts)), 2):
        onto_one, count = indexes[one].homography_from(keypoints[other], _SLACK, _FEWEST_AGREEING)
        if onto_one is not None and _is_plausible(onto_one, pictures[other]):
            links += [(count, one, other, onto_one), (count, other, one, np.linalg.inv(onto_one))]
    placings: dict[int, Array] = {0: np.eye(3)}
    while usable := [link for link in links if link[1] in placings and link[2] not in placings]:
        _, known, new, onto_known = max(usable, key=lambda link: link[0])
        placings[new] = placings[known] @ onto_known
    for index, (name, _) in enumerate(parts):
        if index not in placings or not _is_plausible(placings[index], pictures[index]):
            raise InputError(
                f"{name} cannot be joined to the board's other parts: photograph each from straight above, "
                "so that it shares about a third with its neighbour"
            )
    return _blended([(pictures[index], placing) for index, placing in placings.items()])


def _keypoints(picture: Pixels) -> Keypoints:
    return detect(*limit_area(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), _SEARCH_PIXELS), 4000)


def _is_plausible(homography: Array, picture: Pixels) -> bool:
    edge = rectangle(*size_of(picture))
    laid = project(homography, edge).astype(np.float32)
    growth = cv2.contourArea(laid, oriented=True) / cv2.contourArea(edge)
    return cv2.isContourConvex(laid) and 0.1 < growth < 10


def _blended(parts: list[tuple[Pixels, Array]]) -> Pixels:
    """Blend the parts. Each pixel comes from the part that has it farthest from an edge."""
    corners = np.vstack([project(placing, rectangle(*size_of(picture))) for picture, placing in parts])
    zoom = min(1, _MAX_SIDE / np.ptp(corners, axis=0).max())
    left, top = (corners.min(axis=0) + 0.5).round() * zoom
    width, height = (np.ptp(corners, axis=0) * zoom).round().astype(int).tolist()
    onto_canvas = np.array([(zoom, 0, -left), (0, zoom, -top), (0, 0, 1)])
    canvas, depth = np.zeros((height, width, 3), np.uint8), np.zeros((height, width), np.float32)
    for picture, placing in parts:
        view = onto_canvas @ placing
        laid = cv2.warpPerspective(picture, view, (width, height), borderMode=cv2.BORDER_REPLICATE)
        down, across = (np.minimum(np.arange(1, n + 1), np.arange(n, 0, -1)) for n in picture.shape[:2])
        its_depth = cv2.warpPerspective(
            np.minimum.outer(down, across).astype(np.float32), view, (width, height)
        )
        if (shared := (depth[::8, ::8] > 2) & (its_depth[::8, ::8] > 2)).any():
            before, now = (each[::8, ::8][shared].mean(axis=0) + 1 for each in (canvas, laid))
            laid = cv2.transform(laid, np.diag(before / now))
        share = np.clip(0.5 + 8 * (its_depth - depth) / (its_depth + depth + 1e-3), 0, 1).astype(np.float32)
        canvas = np.asarray(cv2.blendLinear(canvas, laid, 1 - share, share), np.uint8)
        depth = np.maximum(depth, its_depth)
    # What no part shows is taken to be more of what their rim shows, which is the table.
    canvas[depth < 0.5] = np.median(canvas[(depth >= 0.5) & (depth < 8)], axis=0)
    return canvas
