"""Recognising which known board a camera's frame shows, and whether it still does."""

from collections.abc import Mapping

import cv2
import numpy as np

from boards.from_picture.hands import skin_mask
from boards.pack import Pack
from vision.camera.arrays import Array, inside, limit_area, project, resized, size_of
from vision.camera.keypoints import KeypointIndex, Keypoints, detect
from vision.camera.pose import Pose
from vision.camera.registration import BoardFinder
from vision.cards.straightening import rectangle
from vision.loading import flatten

_SIDE = 480
_LEAST_PATCH, _SLACK, _MOST_CARDS = 10, 6, 40
_ALIKE = 0.6
_RECOGNISED, _GONE = 0.55, 0.3
_LEAST_COVERED, _MOST_ENLARGED, _MOST_SKIN = 0.75, 1.5, 0.01


def landmarks_of(picture: Array) -> Keypoints:
    return detect(*limit_area(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), 300_000), 1500)


def likeliest(frame: Array, known: Mapping[str, Keypoints]) -> list[str]:
    """Return the names of the boards whose keypoints the frame or its mirror image shows, best first."""
    seen = landmarks_of(frame)
    indexes, slack = [KeypointIndex(each) for each in (seen, seen.mirrored())], max(size_of(frame)) / 150
    votes = {
        name: max(index.homography_from(landmarks, slack, least=10)[1] for index in indexes)
        for name, landmarks in known.items()
    }
    return sorted(filter(votes.__getitem__, votes), key=votes.__getitem__, reverse=True)


def is_shown(pack: Pack, frame: Array) -> bool:
    """Return whether the frame shows the pack's board and its cards. Two pages may share a layout."""
    pose = BoardFinder(pack.board.pixels).find(frame)
    return pose is not None and _cards_in_place(pack, frame, pose) >= _RECOGNISED


def is_as_good_as(pack: Pack, page: Array) -> bool:
    """Return whether the pack shows this page, about as much of it, about as large, and with no more hand."""
    pose = BoardFinder(pack.board.pixels).find(page)
    if pose is None or _cards_in_place(pack, page, pose) < _RECOGNISED:
        return False
    size = size_of(page)
    covered = cv2.warpPerspective(np.ones((pack.height, pack.width), np.uint8), pose.homography, size)
    outline = pose.to_frame(rectangle(pack.width, pack.height)).astype(np.float32)
    enlarged = (cv2.contourArea(outline) / (pack.width * pack.height)) ** 0.5
    if covered.mean() < _LEAST_COVERED or enlarged > _MOST_ENLARGED:
        return False
    # Drawn faces and wood are in both pictures, so only a hand makes a difference.
    stored = cv2.warpPerspective(flatten(pack.board.pixels), pose.homography, size)
    stored[covered == 0] = page[covered == 0]
    return bool(cv2.subtract(skin_mask(stored), skin_mask(page)).mean() < _MOST_SKIN * 255)


def is_gone(pack: Pack, frame: Array, last_seen: Pose) -> bool:
    return _cards_in_place(pack, frame, last_seen) < _GONE


def _cards_in_place(pack: Pack, frame: Array, pose: Pose) -> float:
    """Return the share of the cards within the frame that it shows at their places."""
    board, to_board = resized(flatten(pack.board.pixels), _SIDE / max(pack.width, pack.height))
    small, to_small = limit_area(frame, 400_000)
    onto = to_board @ np.linalg.inv(to_small @ pose.homography)
    seen = cv2.warpPerspective(small, onto, size_of(board), borderMode=cv2.BORDER_REPLICATE)
    board, seen = (cv2.GaussianBlur(picture, (0, 0), 1) for picture in (board, seen))
    found = []
    for card in pack.cards[:_MOST_CARDS]:
        corners = np.array(card.places[0].corners)
        if inside(pose.to_frame(corners.mean(axis=0)), size_of(frame)):
            corners = project(to_board, corners)
            middle, half = corners.mean(axis=0), np.maximum(np.ptp(corners, axis=0) / 2, _LEAST_PATCH)
            patch, around = _patch(board, middle, half), _patch(seen, middle, half + _SLACK)
            found.append(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED).max() > _ALIKE)
    return float(np.mean(found)) if found else 0.0


def _patch(picture: Array, middle: Array, half: Array) -> Array:
    return cv2.getRectSubPix(picture, (2 * half).astype(int).tolist(), middle.tolist())
