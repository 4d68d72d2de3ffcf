"""Composite videos of one answer: a hand sweeps in, hovers, comes down and holds, in compressed video."""

import math
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.referee.cases import random_reach
from benchmarks.referee.footage import IN_TIME, replay
from benchmarks.referee.hands import FINGER, Hand
from benchmarks.referee.stage import FRAME_SIZE, Reach, Stage, random_light, random_viewpoint
from boards.referee.recording import Recording
from vision.camera.arrays import inside, size_of
from vision.camera.registration import BoardFinder
from vision.loading import Pixels

_RATE = 15
# When each part of the movement ends, in seconds.
_EMPTY, _SWEEP, _HOVER, _HOLD = 0.1, 0.5, 1.1, 2.0


def turns(
    board: Pixels, hands: Sequence[Hand], count: int, seed: int, done: Callable[[], object]
) -> Counter[str]:
    """A turn goes well if its only answer is the hold's, in time and on the nail."""
    finder, tally = BoardFinder(board), Counter[str]()
    for number in range(count):
        rng = np.random.default_rng([seed, number, 1])
        stage = Stage(board, random_viewpoint(rng), seed + number)
        spots = rng.uniform(0.1, 0.9, (99, 2)) * size_of(board)
        reach = random_reach(hands, spots[inside(stage.to_frame(spots), FRAME_SIZE, 80).argmax()], rng)
        finger = FINGER * reach.size * board.shape[1]
        with tempfile.TemporaryDirectory() as folder:
            _film(Path(folder, "turn.mp4"), stage, reach, finger, rng)
            seen = replay(Path(folder, "turn.mp4"), finder)
        near = max(finger / 2, 0.015 * board.shape[1])
        good = [
            _HOVER < seen.times[frame] <= _HOVER + IN_TIME
            and math.dist(hold.fingertip.on_board, reach.at) <= near
            for frame, hold in seen.answers
        ]
        tally.update(turns=1, answered=int(good == [True]))
        done()
    return tally


def _film(path: Path, stage: Stage, reach: Reach, finger: float, rng: np.random.Generator) -> None:
    light, heading = random_light(rng), math.radians(reach.heading)
    back = np.array([-math.sin(heading), math.cos(heading)]) * finger
    before = reach.at + 12 * back
    with closing(Recording(path, _RATE)) as video:
        for at in np.arange(0, _HOLD, 1 / _RATE).tolist():
            short = np.interp(at, (_EMPTY, _SWEEP, _HOVER), (12, 1, 0))
            place = reach.at + short * back + rng.normal(0, 0.03 * finger, 2)
            smear = tuple((stage.to_frame(place) - stage.to_frame(before)).clip(-60, 60) / 3)
            hand, before = replace(reach, at=tuple(place), hover=min(short, 1), smear=smear), place
            # The camera's exposure and white balance catch up over a second.
            lagging = replace(light, automatic=min(max(at - _EMPTY, 0), 1))
            video.add(stage.film([hand] if at > _EMPTY else [], lagging), at)
