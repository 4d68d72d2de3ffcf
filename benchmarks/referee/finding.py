"""Finding the board in real photographs, and what a frame costs."""

import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.referee.hands import Hand
from benchmarks.referee.stage import Light, Reach, Stage, Viewpoint
from vision.camera.arrays import Array, inside, limit_area, project, size_of
from vision.camera.registration import BoardFinder
from vision.camera.watcher import BoardWatcher
from vision.loading import Pixels, load_picture

PLANAR_SCENES = ("graf", "boat", "leuven", "bikes")


def planar_errors(folder: Path, views: tuple[int, ...] = (2, 3, 4, 5, 6)) -> dict[int, float | None]:
    """For each view, the mean distance from the true homography over the part seen; None for no board."""
    board = load_picture(folder / "img1.png")
    finder = BoardFinder(board)
    lattice = np.dstack(np.meshgrid(*(np.linspace(0, side - 1, 20) for side in size_of(board)))).reshape(
        -1, 2
    )
    errors: dict[int, float | None] = {}
    for view in views:
        frame = load_picture(folder / f"img{view}.png")
        truth = project(np.loadtxt(folder / f"H1to{view}p"), lattice)
        pose, shown = finder.find(frame), inside(truth, size_of(frame))
        errors[view] = (
            float(np.linalg.norm(pose.to_frame(lattice) - truth, axis=1)[shown].mean()) if pose else None
        )
    return errors


def frame_costs(board: Pixels, hand: Hand, count: int) -> dict[str, float]:
    """Mean wall seconds a frame for a moving hand filmed at 30 a second, and the median for plain SIFT."""
    width, height = size_of(board)
    stage = Stage(board, Viewpoint(rotation=8, tilt=30, fill=0.5))
    frames = [
        stage.film(
            [Reach(hand, ((0.3 + 0.004 * step) * width, 0.4 * height))],
            replace(Light(), exposure=0.9 + 0.001 * step),
        )
        for step in range(count)
    ]
    jolts = np.random.default_rng(0).normal(0, 2, (count, 2))
    shaken = [
        cv2.warpAffine(frame, np.c_[np.eye(2), jolt], size_of(frame), borderMode=cv2.BORDER_REPLICATE)
        for frame, jolt in zip(frames, jolts, strict=True)
    ]
    finder = BoardFinder(board)
    costs = {}
    for name, clip in (("steady", frames), ("shaken", shaken)):
        watcher = BoardWatcher(finder)
        watcher.look(clip[0])
        costs[name] = statistics.fmean(
            _seconds(partial(watcher.look, at=step / 30), clip[step]) for step in range(1, count)
        )
    costs["afresh"] = statistics.median(_seconds(finder.find, frame) for frame in frames[:5])
    sift = _plain_sift(board)
    costs["sift"] = statistics.median(_seconds(sift, frame) for frame in frames[:5])
    return costs


def _seconds(work: Callable[[Array], object], frame: Array) -> float:
    start = time.perf_counter()
    work(frame)
    return time.perf_counter() - start


def _plain_sift(board: Pixels) -> Callable[[Array], object]:
    """The textbook method, with the board's features and k-d tree prepared beforehand."""
    sift = cv2.SIFT.create()
    known, descriptors = sift.detectAndCompute(
        cv2.cvtColor(limit_area(board, 1e6)[0], cv2.COLOR_RGB2GRAY), None
    )
    tree = cv2.flann.Index(descriptors, {"algorithm": 1, "trees": 4})
    places = np.asarray(cv2.KeyPoint.convert(known))

    def register(frame: Array) -> object:
        found, described = sift.detectAndCompute(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), None)
        nearest, squares = tree.knnSearch(described, 2, params={"checks": 32})
        clear = squares[:, 0] < 0.64 * squares[:, 1]
        seen = np.asarray(cv2.KeyPoint.convert(found))
        return cv2.findHomography(
            places[nearest[clear, 0].astype(int)], seen[clear], cv2.RANSAC, 3
        ), descriptors

    return register
