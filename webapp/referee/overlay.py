"""Describes what a page draws over the camera's picture, in fractions of the frame's width and height."""

from functools import lru_cache

import numpy as np

from boards.pack import Pack
from vision.camera.arrays import Array, Point, Size
from vision.camera.holds import Hold
from vision.camera.pose import Pose
from vision.camera.watcher import Observation
from webapp.inputs import Json


def as_fractions(points: Array | Point, frame: Size) -> list[float]:
    return list((np.asarray(points) / frame).round(4).tolist())


def describe(pack: Pack, seen: Observation, holds: list[Hold], frame: Size) -> Json:
    progress = dict.fromkeys(seen.fingertips, 0.0)
    for hold in holds:
        nearest = min(
            progress,
            key=lambda tip: np.hypot(*np.subtract(tip.on_board, hold.fingertip.on_board)),
            default=None,
        )
        if nearest:
            progress[nearest] = max(progress[nearest], hold.progress)
    return {
        "advice": seen.advice,
        "corners": as_fractions(seen.pose.corners, frame) if seen.pose else None,
        "grid": _grid(seen.pose, pack.grid.columns, pack.grid.rows, frame) if seen.pose else [],
        "fingertips": [
            {"at": as_fractions(tip.in_frame, frame), "held": round(held, 2)}
            for tip, held in progress.items()
        ],
    }


@lru_cache(maxsize=8)
def _grid(pose: Pose, columns: int, rows: int, frame: Size) -> list[float]:
    """Return the zones' corners, row by row."""
    x, y = np.meshgrid(np.linspace(0, pose.size[0], columns + 1), np.linspace(0, pose.size[1], rows + 1))
    return as_fractions(pose.to_frame(np.dstack([x, y])), frame)
