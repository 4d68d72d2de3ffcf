"""Turn a stream of fingertips into answers: a tip held still for a moment is one answer."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from vision.camera.arrays import as_point
from vision.camera.watcher import Fingertip, Observation

HOLD_SECONDS = 0.4
_STILL = 0.012
"""How far a held tip may wander, as a share of the board's width."""
_MOVED_ON = 0.03
"""How far a tip that has answered must move to answer again."""
_BLINK = 0.25
"""Seconds for which a tip may go unseen and still be holding."""
_LIFTED = 0.6
"""Seconds for which a tip that has answered must be gone to answer at the same place again."""


@dataclass(frozen=True)
class Hold:
    fingertip: Fingertip
    settled_at: float
    progress: float
    """From 0 to 1."""


@dataclass
class _Dwell:
    settled_at: float
    seen_at: float
    tips: list[Fingertip] = field(default_factory=list)
    frames: int = 0
    answered: bool = False

    def hold(self, progress: float) -> Hold:
        """The median of what was seen, so that one stray frame decides nothing."""
        place = np.median([tip.on_board for tip in self.tips], axis=0)
        typical = min(self.tips, key=lambda tip: math.dist(tip.on_board, place))
        sure = sum(tip.sure for tip in self.tips) * 2 > len(self.tips)
        return Hold(replace(typical, on_board=as_point(place), sure=sure), self.settled_at, progress)


class HoldDetector:
    def __init__(self, board_width: float) -> None:
        self._board_width = board_width
        self._dwells: list[_Dwell] = []

    def update(self, seen: Observation, at: float) -> list[Hold]:
        """Take what the frame taken `at` seconds shows; return the holds that it completes."""
        if seen.pose is None:
            self.interrupt(at)
        free = list(seen.fingertips)
        kept = []
        for dwell in self._dwells:
            reach = (_MOVED_ON if dwell.answered else _STILL) * self._board_width
            tip = next((t for t in free if math.dist(t.on_board, dwell.tips[0].on_board) <= reach), None)
            dwell.frames += 1
            if tip:
                free.remove(tip)
                dwell.seen_at = at
                dwell.tips += [] if dwell.answered else [tip]
            if at - dwell.seen_at <= (_LIFTED if dwell.answered else _BLINK):
                kept.append(dwell)
        self._dwells = kept + [_Dwell(at, at, [tip], frames=1) for tip in free]
        completed = [dwell for dwell in self._dwells if self._is_complete(dwell, at)]
        for dwell in completed:
            dwell.answered = True
        return [dwell.hold(1) for dwell in completed]

    def interrupt(self, at: float) -> None:
        """The board cannot be seen: holds under way end, but a finger that has answered stays answered."""
        self._dwells = [replace(dwell, seen_at=at) for dwell in self._dwells if dwell.answered]

    def under_way(self) -> list[Hold]:
        """The holds that are not yet answers, oldest first."""
        return [
            dwell.hold(min((dwell.seen_at - dwell.settled_at) / HOLD_SECONDS, 0.99))
            for dwell in self._dwells
            if not dwell.answered
        ]

    @staticmethod
    def _is_complete(dwell: _Dwell, at: float) -> bool:
        steady = len(dwell.tips) >= max(3, 0.6 * dwell.frames)
        return (
            not dwell.answered
            and steady
            and dwell.seen_at == at
            and at - dwell.settled_at >= HOLD_SECONDS - 1e-6
        )
