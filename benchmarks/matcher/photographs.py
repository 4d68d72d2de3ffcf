"""Cases from the real pictures of `--data`: scans of crowded scenes, second views, symbols and parts."""

import math
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from benchmarks.matcher.cases import Case, Pose, draw_cases, has_detail
from common.errors import InputError
from vision.loading import Pixels, flatten, load_picture

# The matcher and its peers were tuned on these, so no figure is reported from them.
TUNING_SCENES = ("scene-01", "scene-02", "scene-08", "scene-13")

PLANAR_SIDES = (64, 128)
# Wider than for cut cards: the published homographies are themselves a pixel or two out.
PLANAR_TOLERANCE = 5.0

# Model-labelled centres of the copies that lie wholly in the picture, good to about a tenth of the part.
PART_CENTRES = {
    "3": list(product((358, 719, 1077, 1443), (57, 189, 319, 449, 579, 708, 836, 965, 1093))),
    "6": list(product((1030, 1960, 2895), (652, 1103, 1555, 2010, 2465))),
    "8": [(359, 169), (467, 208), (170, 346)],
}
PART_TOLERANCE = 0.2  # Of the part's shorter side.

# Model-labelled centres of each symbol's copies in the photographs of round cards. The rest are absent.
SYMBOL_CENTRES = {
    "round-3": {
        "clock": [(2208, 1278)],
        "dinosaur": [(2508, 1474)],
        "drop": [(1964, 1713)],
        "exclamation_mark": [(2172, 1835), (740, 1835)],
        "maple_leaf": [(783, 1584)],
        "moon": [(973, 1333), (1541, 2706)],
        "scissors": [(1101, 1639)],
        "snowflake": [(502, 1590)],
        "sun": [(1964, 1456), (1896, 2900)],
        "yin_yang": [(1401, 3052)],
    },
    "round-2-sunlit": {"sun": [(778, 971)], "dinosaur": [(1202, 1490)]},
    "round-2-touching": {"drop": [(670, 265)]},
}
SYMBOL_TOLERANCE = 0.015  # Of the photograph's longer side.
_HALVED_FROM = 3000  # SIFT would need 3 GB for a phone's photograph.


def scenes(folder: Path, *, tuning: bool = False) -> dict[str, Pixels]:
    paths = [path for path in sorted(folder.glob("*.jpg")) if (path.stem in TUNING_SCENES) == tuning]
    return {path.stem: flatten(load_picture(path)) for path in paths}


def planar_cases(folder: Path, view: int, count: int, seed: int = 0) -> tuple[Pixels, list[Case]]:
    """A later view as the board, and plain crops of the first that have detail and lie wholly in view."""
    first, board = (flatten(load_picture(folder / f"img{number}.png")) for number in (1, view))
    try:
        homography = np.loadtxt(folder / f"H1to{view}p").reshape(3, 3)
    except ValueError as error:
        raise InputError(f"{folder / f'H1to{view}p'} is not a 3 x 3 matrix") from error

    def seen_at(points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(cv2.perspectiveTransform(points[np.newaxis], homography)[0], np.float64)

    def make(rng: np.random.Generator) -> Case | None:
        size = rng.integers(*PLANAR_SIDES, 2, endpoint=True)
        left, top = origin = rng.integers(0, np.array(first.shape[1::-1]) - size, endpoint=True)
        card = first[top : top + size[1], left : left + size[0]].copy()
        corners = seen_at(origin + np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)]) * (size - 1))
        if corners.min() < 0 or (corners >= board.shape[1::-1]).any() or not has_detail(card):
            return None
        centre, *steps = seen_at(origin + (size - 1) / 2 + np.array([(0.0, 0), (1, 0), (0, 1)]))
        across, down = steps - centre
        # The turn and scale that come closest to what the perspective does here.
        cos, sin = (across[0] + down[1]) / 2, (down[0] - across[1]) / 2
        pose = Pose(
            float(centre[0]), float(centre[1]), math.degrees(math.atan2(sin, cos)), math.hypot(cos, sin)
        )
        return Case(card, (pose,), PLANAR_TOLERANCE)

    return board, draw_cases(make, count, seed)


def symbol_cases(symbols: Path, photograph: Path) -> tuple[Pixels, list[Case]]:
    """A photograph of round cards as the board, and every loose symbol, whether it is there or not."""
    board, centres = flatten(load_picture(photograph)), SYMBOL_CENTRES[photograph.stem]
    zoom = 0.5 if max(board.shape) > _HALVED_FROM else 1
    board = np.asarray(cv2.resize(board, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), np.uint8)
    return board, [
        Case(
            load_picture(path),
            tuple(Pose(x * zoom, y * zoom) for x, y in centres.get(path.stem, ())),
            SYMBOL_TOLERANCE * max(board.shape),
        )
        for path in sorted(symbols.glob("*.jpg"))
    ]


def part_cases(folder: Path) -> dict[str, tuple[Pixels, Case]]:
    """For each picture of parts, the board and a case whose truths are every whole copy (position only)."""
    found = {}
    for number, centres in PART_CENTRES.items():
        for source, part in zip(folder.glob(f"Src{number}.*"), folder.glob(f"Dst{number}.*"), strict=False):
            card = load_picture(part)
            case = Case(card, tuple(Pose(x, y) for x, y in centres), PART_TOLERANCE * min(card.shape[:2]))
            found[source.stem] = (load_picture(source), case)
    return found


def count_copies(board: Pixels, case: Case, found: list[Pose]) -> tuple[int, int]:
    """How many of the copies were found, and how many finds are extra.

    These pictures also show copies that the edge cuts off, so a find that reaches over it is neither.
    """
    half = np.array(case.card.shape[1::-1]) / 2
    far = np.array(board.shape[1::-1]) - half
    judged = [
        pose
        for pose in found
        if case.nearest(pose) or (half[0] <= pose.x <= far[0] and half[1] <= pose.y <= far[1])
    ]
    copies = {case.nearest(pose) for pose in judged} - {None}
    return len(copies), len(judged) - len(copies)
