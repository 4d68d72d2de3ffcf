"""Real hands to learn from, cut out of the TI1K photographs (Alam and Rahman, 2019), and what lay behind."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from benchmarks.referee.hands import FINGER, Hand, cut_out
from vision.camera.arrays import Array, limit_area
from vision.loading import load_picture

# Between the tips of thumb and index, over the diagonal of the hand's box. What lies between is neither.
_POINTING = 0.27
_PINCHING = 0.085


@dataclass(frozen=True)
class Photographs:
    pointing: list[Hand]
    pinching: list[Hand]
    backgrounds: list[Array]


def load_photographs(folder: Path) -> Photographs:
    found = Photographs([], [], [])
    for number, line in enumerate((folder / "labels.txt").read_text().splitlines()):
        name, *labels = line.split()
        photo, shares = load_picture(folder / name), np.array(labels, float).reshape(4, 2)
        corner, opposite, thumb, index = shares * photo.shape[1::-1]
        gap = np.linalg.norm(thumb - index) / np.linalg.norm(opposite - corner)
        if gap > _POINTING and _is_clean(hand := cut_out(photo, shares)):
            found.pointing.append(hand)
        elif gap < _PINCHING:
            found.pinching.append(cut_out(photo, shares))
        beside = photo[:, int(opposite[0]) + 20 :]
        if number % 6 == 0 and beside.shape[1] > 150 and shares[0, 0] < 0.3:
            found.backgrounds.extend(limit_area(beside, pixels)[0] for pixels in (1.5e4, 6e4))
    return found


def _is_clean(hand: Hand) -> bool:
    """Return whether the cut-out has its fingertip, and no lump of background beside it."""
    reach = round(1.5 * FINGER * hand.length)
    near = cv2.getRectSubPix(
        np.pad(hand.picture[..., 3], 1), (2 * reach + 1,) * 2, np.add(hand.tip, 1).tolist()
    )
    return bool(near[reach, reach] > 128 and 0.1 < (near > 128).mean() < 0.34)
