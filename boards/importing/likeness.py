"""Whether two views show one illustration, or near relations: the same octopus in another hat."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from boards.pack import Place
from vision.camera.arrays import limit_side
from vision.cards.straightening import enlarged, lined_up, rectangle, unwarped
from vision.loading import Pixels, flatten

_SIDE = 48
_PATCH = (7, 7)
# Between two photographs of one card.
_MOST_DIFFERENCE, _LEAST_AGREEMENT = 45, 0.9
_PAPER_GRAIN = 0.02


class Look:
    """A card's picture, small, to be compared with other photographs that are turned by any quarter."""

    def __init__(self, picture: Pixels) -> None:
        self._turns = [np.ascontiguousarray(np.rot90(limit_side(picture, _SIDE), turn)) for turn in range(4)]
        self._details = np.array([_detail(turned) for turned in self._turns])

    def is_like(self, other: "Look") -> bool:
        return any(
            agreement > _LEAST_AGREEMENT and _differ_little(turned, other._turns[0])
            for turned, agreement in zip(self._turns, self._details @ other._details[0], strict=True)
        )


def board_view(board: Pixels, picture: Pixels, place: Place) -> tuple[Pixels, Pixels]:
    """The picture, small, and what the board shows at the place, pixel for pixel."""
    small = limit_side(picture, _SIDE)
    return small, unwarped(board, np.array(place.corners, np.float32), small.shape[1], small.shape[0])


def print_gaps(board: Pixels, cut_out: Pixels, place: Place) -> tuple[float, float]:
    """How the inks differ, in degrees of hue, and how many times darker one fill is, on paper.

    A drawing in one ink fits its twin in another as well as a tinted lamp would let it, and an empty
    outline fits a shaded one. The paper round both tells what the lamp did. `cut_out` has its paper still.
    """
    ours, theirs = board_view(board, cut_out, place)
    clear = ours[..., 3] < 10
    around = unwarped(board, enlarged(np.array(place.corners, np.float32), 1.12), _SIDE, _SIDE)
    rim = np.vstack([around[0], around[-1], around[:, 0], around[:, -1]]).astype(np.float32)
    paper = np.median(rim, axis=0)
    is_paper = (np.abs(rim - paper).max(axis=1) < 0.12 * paper.max()).mean() > 0.7
    if clear.sum() < 16 or not is_paper or paper.min() < max(0.65 * paper.max(), 60):
        return 0.0, 1.0
    papers = np.array([np.percentile(ours[clear][:, :3], 60, axis=0), paper])
    one, other = (
        np.minimum(view[..., :3] / (white + 1), 1) for view, white in zip((ours, theirs), papers, strict=True)
    )
    inks = [np.log(view + 0.05) - np.log(view + 0.05).mean(axis=2, keepdims=True) for view in (one, other)]
    strengths = (np.linalg.norm(inks[0], axis=2) * np.linalg.norm(inks[1], axis=2))[~clear]
    agreement = (inks[0] * inks[1]).sum(axis=2)[~clear].sum() / max(strengths.sum(), 1e-6)
    hue_gap = float(np.degrees(np.arccos(np.clip(agreement, -1, 1)))) if strengths.mean() > 0.002 else 0.0
    core = cv2.erode(ours[..., 3], np.ones((5, 5), np.uint8), borderValue=(0,)) > 200
    if core.sum() < 16:
        return hue_gap, 1.0
    # Cameras agree on what is nearly white, and less the more ink there is, so a ratio suits every fill.
    tones = [1 - float(view[core].mean(axis=0).min()) + _PAPER_GRAIN for view in (one, other)]
    return hue_gap, max(tones) / min(tones)


def agree_on_board(picture: Pixels, place: Place, other: Pixels, other_place: Place) -> bool:
    """Whether two cards, laid on their places, show the same. They may have been cut differently."""
    small, other = limit_side(picture, _SIDE), flatten(limit_side(other, 2 * _SIDE))
    onto_other = cv2.getPerspectiveTransform(
        np.array(other_place.corners, np.float32), rectangle(*other.shape[1::-1])
    )
    corners = cv2.perspectiveTransform(np.array([place.corners], np.float32), onto_other)[0]
    seen = unwarped(other, corners.astype(np.float32), small.shape[1], small.shape[0])
    inside = _inside(small)
    return any(worst_difference(inside, view) < _MOST_DIFFERENCE for view in _lined_up(small, seen))


def _lined_up(picture: Pixels, seen: Pixels) -> Iterator[Pixels]:
    """`seen`, then the same moved to fit the picture: two places for one card may be a few pixels apart."""
    yield seen
    ours, theirs = (flatten(each).mean(axis=2, dtype=np.float32) for each in (picture, seen))
    if found := lined_up(ours, theirs, np.eye(3, dtype=np.float32), 20, 3):
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, seen.shape[1::-1]
        moved = cv2.warpPerspective(seen, found[1], size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        yield np.asarray(moved, np.uint8)


def worst_difference(picture: Pixels, seen: Pixels) -> float:
    """In levels of 255, over the small patch that differs most, with the light evened out."""
    counts = np.ones(picture.shape[:2], bool)
    if picture.shape[2] == 4:
        # White in a cut-out may be a gap that the board shows through.
        counts = (picture[..., 3] > 200) & (picture[..., :3].min(axis=2) < 180)
    if counts.sum() < 16:
        return 0.0
    ours, theirs = picture[..., :3].astype(np.float32), seen[..., :3].astype(np.float32)
    gains = np.clip((ours[counts].mean(axis=0) + 8) / (theirs[counts].mean(axis=0) + 8), 0.4, 2.5)
    errors = cv2.blur((ours - gains * theirs) * counts[..., None], _PATCH)
    return float(
        (np.abs(errors).max(axis=2) / np.maximum(cv2.blur(counts.astype(np.float32), _PATCH), 0.6)).max()
    )


def _inside(picture: Pixels) -> Pixels:
    """Without a cut-out's edge, which no two photographs have cut alike."""
    if picture.shape[2] == 3:
        return picture
    return np.dstack([picture[..., :3], cv2.erode(picture[..., 3], np.ones((3, 3), np.uint8))])


def _differ_little(one: Pixels, other: Pixels) -> bool:
    seen = cv2.resize(flatten(other), one.shape[1::-1], interpolation=cv2.INTER_AREA)
    return worst_difference(_inside(one), np.asarray(seen, np.uint8)) < _MOST_DIFFERENCE


def _detail(picture: Pixels) -> NDArray[np.float64]:
    """A unit vector that two photographs of one illustration nearly share."""
    small = cv2.resize(flatten(picture), (20, 20), interpolation=cv2.INTER_AREA).astype(float)
    detail = (small - cv2.blur(small, _PATCH)).ravel()
    return np.asarray(detail / (np.linalg.norm(detail) + 1e-6), np.float64)
