"""Turn a stream of fingertips into answers: a tip that has come to rest is one answer."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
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
_BLINK = 0.35
"""A tip may go unseen for this long and still be holding."""
_LIFTED = 0.6
"""A tip that has answered must be gone for this long to answer at the same place again."""
_LONGEST_DROP = 1.0
"""The most that `_DROPPED` frames may stretch either of those to."""
_RAISED = 0.15
"""A finger seen away from its answer for this long has left it."""
_MEMORY = 2.0

_DROPPED = 3
"""Frames that may always be missed. A camera in dim light sends few, and the tip shows in fewer."""
_SHOWN = 0.6
"""The share of a hold's frames in which the tip must be seen."""
_SHOWN_IF_LONG = 0.45
"""The same, for a sure tip that has stayed for `_DOUBTFUL_HOLD`."""
_SAME_WIDTH = 1.7
"""The most by which two readings of one finger's width differ, as a factor."""

# In fingers' widths, since a hand is as steady over a small page as over a poster.
_STILL = 0.35
"""How far a held tip may stray."""
_SETTLING = 0.45
"""How far it may have strayed while it settled. Farther than this from an answer is another answer."""
_CORRECTION = 0.18
"""How far a resting finger must move to answer again, after the referee could not decide."""
_RESTING = 1.0
"""How far it must move after an answer that ended the search. A finger left lying rolls and slides."""
_FIRM = 0.1
"""A finger on the paper strays no more than this. One in the air does."""
_CREEP = 0.5
"""Each second. A hovering finger drifts faster."""
_LEAVING = 1.2
"""Each second. A finger that moves this fast is not holding, however long it has stayed."""
_SAME_FINGER = 1.5
_NEARBY = 4
"""How far a finger may be raised from an answer that it will give again."""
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


@dataclass(eq=False)
class _Answered:
    hold: Hold
    track: _Track
    seen: _Sample
    """When the finger was last seen there."""
    reach: float = _SETTLING
    asked_again: bool = False
    raised: _Sample | None = None
    """When the finger was last seen raised from there, if it was asked again."""


class HoldDetector:
    def __init__(self, board_width: float) -> None:
        self._board_width = board_width
        self._tracks: list[_Track] = []
        self._answered: list[_Answered] = []
        self._seen: list[_Sample] = []
        self._frames = 0

    def update(self, seen: Observation, at: float) -> list[Hold]:
        """Take what the frame taken `at` seconds shows; return the holds that it completes."""
        self._follow(seen.fingertips, at)
        self._remember(seen, at)
        completed = []
        for track in self._tracks:
            hold = self._hold(track)
            if track[-1].at == at and self._is_complete(track, hold) and self._is_new(hold):
                replaced = self._near(hold.fingertip, _STILL)
                # Only the paper stops a finger firmly at the same place twice.
                if hold.firm and any(answered.raised for answered in replaced):
                    hold = replace(hold, fingertip=replace(hold.fingertip, touches=True))
                completed.append(hold := replace(hold, progress=1))
                others = [answered for answered in self._answered if answered not in replaced]
                self._answered = [*others, _Answered(hold, track, track[-1])]
                del track[:-1]
        return completed

    def ask_again(self, hold: Hold) -> None:
        """Let a small correction of that answer, or a second press, count as a new answer."""
        for answered in self._answered:
            answered.asked_again |= answered.hold is hold

    def let_rest(self, hold: Hold) -> None:
        """Let the finger stay near that answer without answering again."""
        for answered in self._answered:
            if answered.hold is hold:
                answered.reach = _RESTING

    def interrupt(self, at: float) -> None:
        """End the holds under way, since the camera has failed. Given answers are remembered."""
        self._tracks = []
        self._remember(Observation(None), at)

    def under_way(self) -> list[Hold]:
        """Return the holds that are not yet answers, oldest first."""
        return [hold for hold in map(self._hold, self._tracks) if self._is_new(hold)]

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
        self._tracks = [track for track in self._tracks if not self._is_gone(track[-1], at, _BLINK)]
        self._tracks += [[sample] for sample in free]

    def _remember(self, seen: Observation, at: float) -> None:
        """Note which answers still have their finger, and forget those that it has left."""
        for answered in self._answered:
            now = _Sample(at, self._frames, answered.hold.fingertip)
            gap = min((self._gap(tip, now.tip) for tip in seen.fingertips), default=math.inf)
            if gap < answered.reach + _STILL or _may_hide(seen, now.tip):
                answered.seen = now
            elif answered.asked_again and gap < _NEARBY and self._is_gone(answered.seen, at, _RAISED):
                # A thumb or another hand nearby is not the finger that answered.
                answered.raised = now if answered.track[-1].at == at else answered.raised
        self._answered = [
            answered
            for answered in self._answered
            if not all(self._is_gone(last, at, _LIFTED) for last in (answered.seen, answered.raised) if last)
        ]

    def _is_gone(self, last: _Sample, at: float, patience: float) -> bool:
        """Return whether a tip has been missing for longer than both `patience` and a few frames."""
        return at - last.at > (patience if self._frames - last.frame > _DROPPED else _LONGEST_DROP)

    def _near(self, tip: Fingertip, reach: float) -> list[_Answered]:
        return [answered for answered in self._answered if self._gap(tip, answered.hold.fingertip) <= reach]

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
            held += [] if strays else [(then, tip)]
        settled_at = held[-1][0] if held else now
        sure = sum(tip.sure for _, tip in held) * 2 > len(held)
        strayed = [self._gap(tip, typical) > _FIRM for then, _, tip in track if now - then <= HOLD_SECONDS]
        progress = (now - settled_at + 1e-6) / HOLD_SECONDS
        firm = progress >= 1 and sum(strayed) <= 0.1 * len(strayed)
        return Hold(replace(typical, sure=sure), settled_at, min(round(progress, 3), 0.99), firm)

    def _is_complete(self, track: _Track, hold: Hold) -> bool:
        held = [each for each in track if each.at >= hold.settled_at]
        lately, lasted = _lately(held), held[-1].at - held[0].at + 1e-6
        needed = _SHOWN_IF_LONG if hold.fingertip.sure and lasted >= _DOUBTFUL_HOLD else _SHOWN
        if not _is_seen_in(needed, held) or _speed(lately) > _LEAVING * self._finger(hold.fingertip):
            return False
        if not (hold.fingertip.sure or hold.firm):
            return lasted >= _DOUBTFUL_HOLD
        return lasted >= (HOLD_SECONDS if self._has_stopped(lately) else _TREMBLING_HOLD)

    def _has_stopped(self, lately: _Track) -> bool:
        return _speed(lately) < _CREEP * self._finger(lately[-1].tip)

    def _is_new(self, hold: Hold) -> bool:
        """Return whether the hold is neither an earlier answer nor a still object that resembles a finger."""
        tip = hold.fingertip
        for answered in self._answered:
            reach = _CORRECTION if answered.asked_again and hold.firm else answered.reach
            came_back = answered.raised and hold.settled_at > answered.raised.at
            if self._gap(tip, answered.hold.fingertip) <= reach and not came_back:
                return False
        corrects = any(_is_as_wide(tip, each.hold.fingertip) for each in self._near(tip, _SAME_FINGER))
        return tip.sure or corrects or self._has_arrived(hold)

    def _has_arrived(self, hold: Hold) -> bool:
        """Return whether a finger of that width was seen on its way, at a place that it has since left."""
        tip = hold.fingertip
        since = [other for then, _, other in self._seen if then >= hold.settled_at]
        return any(
            _APPROACH[0] < self._gap(tip, earlier) < _APPROACH[1]
            and _is_as_wide(tip, earlier)
            and all(self._gap(earlier, other) > _FIRM for other in since)
            for then, _, earlier in self._seen
            if then < hold.settled_at
        )

    def _finger(self, tip: Fingertip) -> float:
        return max(tip.width_on_board, _THINNEST * self._board_width)

    def _gap(self, first: Fingertip, second: Fingertip) -> float:
        return math.dist(first.on_board, second.on_board) / max(self._finger(first), self._finger(second))


def _lately(tips: _Track) -> _Track:
    return tips[-max(3, sum(tips[-1].at - then <= _LATELY + 0.01 for then, *_ in tips)) :]


def _is_as_wide(first: Fingertip, second: Fingertip) -> bool:
    thin, thick = sorted((first.width_on_board, second.width_on_board))
    return thick <= _SAME_WIDTH * thin


def _may_hide(seen: Observation, tip: Fingertip) -> bool:
    """Return whether the tip may be there unseen: the board is lost, or a hand with no tip covers it."""
    depths = (cv2.pointPolygonTest(hand.astype(np.float32), tip.in_frame, True) for hand in seen.hands)
    return seen.pose is None or (
        not seen.fingertips and any(d > -_STILL * tip.width_in_frame for d in depths)
    )


def _is_seen_in(share: float, held: _Track) -> bool:
    """Return whether the tip shows in that share of a hold's frames. The longest drop-out is not counted."""
    steps = np.diff([sample.frame for sample in held])
    excused = steps.max() - 1 if len(held) > 3 else 0
    return bool(len(held) >= max(3, share * (steps.sum() + 1 - excused)))


def _speed(tips: _Track) -> float:
    """Return the speed of the best straight fit to the tips, in board pixels a second."""
    times: Array = np.array([then for then, *_ in tips], float)
    times -= times.mean()
    places = np.array([tip.on_board for *_, tip in tips])
    return float(np.linalg.norm(times @ places / (times @ times + 1e-9)))
