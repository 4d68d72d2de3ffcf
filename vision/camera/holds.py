"""Turn a stream of fingertips into answers: a tip that has come to rest is one answer."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision.camera.arrays import Array, as_point
from vision.camera.watcher import Fingertip, Observation

# In seconds.
HOLD_SECONDS = 0.4
_TREMBLING_HOLD = 0.6
"""A finger that never quite stops must stay this long."""
_DOUBTFUL_HOLD = 0.9
"""So must one that may not be pointing at all, unless it rests. A hand that moves a piece pauses for less."""
_LATELY = 0.2
"""The end of a hold, which gives its place and shows whether the finger still moves."""
_BLINK = 0.25
"""A tip may go unseen for this long and still be holding."""
_LIFTED = 0.6
"""A tip that has answered must be gone for this long to answer at the same place again."""
_MEMORY = 2.0

# In fingers' widths, since a hand is as steady over a small page as over a poster.
_STILL = 0.35
"""How far a held tip may stray. Farther than this from an answer is another answer."""
_SETTLING = 0.45
"""How far it may have strayed while it settled, if it has now stopped."""
_CORRECTION = 0.18
"""`_STILL`, after an answer that settled nothing, or that turns out to have been a hover."""
_RESTING = 1.0
"""The same, after an answer that ended the search. A finger left lying rolls and slides."""
_FIRM = 0.1
"""A finger on the paper strays no more than this. One in the air does."""
_CREEP = 0.5
"""Each second. A hovering finger drifts faster."""
_SAME_FINGER = 1.5
_APPROACH = (0.7, 10)
"""A finger that arrived was seen on its way, between these distances."""
_THINNEST = 0.03
"""Of the board. On a larger one, what limits steadiness is the camera."""


@dataclass(frozen=True)
class Hold:
    fingertip: Fingertip
    settled_at: float
    progress: float
    """From 0 to 1."""
    firm: bool = False


class _Sample(NamedTuple):
    at: float
    frame: int
    tip: Fingertip


_Track = list[_Sample]
"""One finger's recent tips."""


@dataclass
class _Answered:
    hold: Hold
    seen_at: float
    firm: bool
    """Whether the finger has rested there, then or since."""
    reach: float = _STILL


class HoldDetector:
    def __init__(self, board_width: float) -> None:
        self._board_width = board_width
        self._tracks: list[_Track] = []
        self._answered: list[_Answered] = []
        self._seen: list[_Sample] = []
        self._frames = 0

    def update(self, seen: Observation, at: float) -> list[Hold]:
        """Take what the frame taken `at` seconds shows; return the holds that it completes."""
        if seen.pose is None:
            self.interrupt(at)
        self._follow(seen.fingertips, at)
        completed = []
        for track in self._tracks:
            hold = self._hold(track)
            for answered in self._answered:
                answered.firm |= (
                    hold.firm and self._gap(hold.fingertip, answered.hold.fingertip) <= _CORRECTION
                )
            if track[-1].at == at and self._is_complete(track, hold) and self._is_new(hold):
                completed.append(hold := replace(hold, progress=1))
                others = [a for a in self._answered if self._gap(a.hold.fingertip, hold.fingertip) > _STILL]
                self._answered = [*others, _Answered(hold, at, hold.firm)]
                del track[:-1]
        return completed

    def ask_again(self, hold: Hold) -> None:
        """Let a small correction of that answer, or a clearer finger, count as a new answer."""
        self._set_reach(hold, _CORRECTION)

    def let_rest(self, hold: Hold) -> None:
        """Let the finger stay near that answer without answering again."""
        self._set_reach(hold, _RESTING)

    def interrupt(self, at: float) -> None:
        """End the holds under way, since the board is out of sight. Given answers are remembered."""
        self._tracks = []
        for answered in self._answered:
            answered.seen_at = at

    def under_way(self) -> list[Hold]:
        """Return the holds that are not yet answers, oldest first."""
        return [hold for hold in map(self._hold, self._tracks) if self._is_new(hold)]

    def _set_reach(self, hold: Hold, reach: float) -> None:
        for answered in self._answered:
            if answered.hold is hold:
                answered.reach = reach

    def _follow(self, tips: tuple[Fingertip, ...], at: float) -> None:
        self._frames += 1
        free = [_Sample(at, self._frames, tip) for tip in tips]
        self._seen = [sample for sample in self._seen if at - sample.at < _MEMORY] + free
        for track in self._tracks:
            nearest = min(free, key=lambda sample: self._gap(sample.tip, track[-1].tip), default=None)
            if nearest and self._gap(nearest.tip, track[-1].tip) < _SAME_FINGER:
                free.remove(nearest)
                track.append(nearest)
                while len(track) > 3 and at - track[1].at >= _DOUBTFUL_HOLD:
                    del track[0]
        self._tracks = [track for track in self._tracks if at - track[-1].at <= _BLINK]
        self._tracks += [[sample] for sample in free]
        for answered in self._answered:
            if any(self._gap(tip, answered.hold.fingertip) < answered.reach + _STILL for tip in tips):
                answered.seen_at = at
        self._answered = [answered for answered in self._answered if at - answered.seen_at <= _LIFTED]

    def _hold(self, track: _Track) -> Hold:
        """Return where the finger now is, and since when. Medians keep a stray frame from deciding."""
        now, lately = track[-1].at, _lately(track)
        place = np.median([tip.on_board for *_, tip in lately], axis=0)
        typical = min((tip for *_, tip in lately), key=lambda tip: math.dist(tip.on_board, place))
        typical = replace(typical, on_board=as_point(place))
        held, strays, reach = [], 0, _SETTLING if self._has_stopped(lately) else _STILL
        for then, _, tip in reversed(track):
            strays = strays + 1 if self._gap(tip, typical) > reach else 0
            if strays == 2:
                break
            held += [] if strays else [(then, tip.sure)]
        settled_at, sure = held[-1][0] if held else now, sum(sure for _, sure in held) * 2 > len(held)
        strayed = [self._gap(tip, typical) > _FIRM for then, _, tip in track if now - then <= HOLD_SECONDS]
        progress = (now - settled_at + 1e-6) / HOLD_SECONDS
        firm = progress >= 1 and sum(strayed) <= 0.1 * len(strayed)
        return Hold(replace(typical, sure=sure), settled_at, min(round(progress, 3), 0.99), firm)

    def _is_complete(self, track: _Track, hold: Hold) -> bool:
        held = [each for each in track if each.at >= hold.settled_at]
        (first_at, first_frame, _), (last_at, last_frame, _) = held[0], held[-1]
        if len(held) < max(3, 0.6 * (last_frame - first_frame + 1)):
            return False
        if not (hold.fingertip.sure or hold.firm):
            return last_at - first_at >= _DOUBTFUL_HOLD - 1e-6
        stopped = self._has_stopped(_lately(held))
        return last_at - first_at >= (HOLD_SECONDS if stopped else _TREMBLING_HOLD) - 1e-6

    def _has_stopped(self, lately: _Track) -> bool:
        return _speed(lately) < _CREEP * self._finger(lately[-1].tip)

    def _is_new(self, hold: Hold) -> bool:
        """Return whether the hold is neither an earlier answer nor a still object that resembles a finger."""
        tip = hold.fingertip
        for answered in self._answered:
            plainer = answered.reach == _CORRECTION and tip.sure and not answered.hold.fingertip.sure
            came_down = answered.reach == _STILL and hold.firm and not answered.firm
            reach = _CORRECTION if came_down else answered.reach
            if self._gap(tip, answered.hold.fingertip) <= reach and not plainer:
                return False
        corrects = any(self._gap(tip, answered.hold.fingertip) < _SAME_FINGER for answered in self._answered)
        before = (other for then, _, other in self._seen if then < hold.settled_at)
        return (
            tip.sure
            or corrects
            or any(_APPROACH[0] < self._gap(tip, other) < _APPROACH[1] for other in before)
        )

    def _finger(self, tip: Fingertip) -> float:
        return max(tip.width_on_board, _THINNEST * self._board_width)

    def _gap(self, first: Fingertip, second: Fingertip) -> float:
        return math.dist(first.on_board, second.on_board) / max(self._finger(first), self._finger(second))


def _lately(tips: _Track) -> _Track:
    return tips[-max(3, sum(tips[-1].at - then <= _LATELY + 0.01 for then, *_ in tips)) :]


def _speed(tips: _Track) -> float:
    """Return the speed of the best straight fit to the tips, in board pixels a second."""
    times: Array = np.array([then for then, *_ in tips], float)
    times -= times.mean()
    places = np.array([tip.on_board for *_, tip in tips])
    return float(np.linalg.norm(times @ places / (times @ times + 1e-9)))
