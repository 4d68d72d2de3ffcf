"""The public interface of the camera referee."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from numbers import Real

from PIL import Image

from boards import pack as stored
from boards.grid import Grid
from boards.referee.drawing import draw_look
from boards.referee.framing import Framing
from boards.referee.judge import Ruling, Verdict, judge
from common.errors import InputError
from vision.camera.arrays import Array, size_of
from vision.camera.holds import Hold, HoldDetector
from vision.camera.registration import BoardFinder
from vision.camera.watcher import BoardWatcher, Fingertip, Observation
from vision.geometry import Point
from vision.loading import PictureSource, flatten, load_picture
from zoomin.pack import Card, Pack

LONGEST_SIDE = 32_000  # OpenCV cannot remap a longer picture.
_SHOWN_FOR = 1.5
"""Seconds for which a video's plots show an answer."""


@dataclass(frozen=True)
class Answer:
    """A finger that was held still, and the verdict on it."""

    time: float
    """When the finger settled."""
    fingertip: Point
    point: Point
    zone: int
    verdict: str | None
    """"right", "wrong" or "unsure"; None for a plain finger on a bare picture."""
    card: int | None
    side: str
    """The edge of the board that the arm comes over."""
    advice: str | None = None
    """"Touch the board." if the verdict is "unsure" because the finger may be in the air."""


@dataclass(frozen=True)
class Look:
    """What one frame shows. `point` is in the board's pixels, and other places are in the frame's."""

    board_found: bool
    corners: tuple[Point, ...] | None
    fingertip: Point | None
    point: Point | None
    zone: int | None
    verdict: str | None
    """"right", "wrong", "no-finger" or "no-board"; None for a finger on a bare picture."""
    card: int | None
    sure: bool | None
    advice: str | None
    answer: Answer | None
    _draw: Callable[[], Image.Image] = field(repr=False, compare=False)

    def plot(self) -> Image.Image:
        """Return the frame with the board, its grid, the hand, the tip and the verdict drawn on it."""
        return self._draw()


class Referee:
    """Judges where a finger points on a board: a `Pack`, or a bare picture in any form that `Index` takes.

    It remembers the video that it is following, so each camera needs its own.
    """

    def __init__(self, board: Pack | PictureSource) -> None:
        self._pack = board._stored if isinstance(board, Pack) else None
        self._grid = self._pack.grid if self._pack else Grid()
        self._framing = Framing(self._pack) if self._pack else None
        self._finder = BoardFinder(board.board if isinstance(board, Pack) else load_picture(board))
        self._video: _Video | None = None

    def __repr__(self) -> str:
        return "<zoomin.Referee of a {} x {} board>".format(*self._finder.reference.size)

    def look(self, frame: PictureSource, time: float | None = None, card: int | Card | None = None) -> Look:
        """Judge a frame against one card, given by its id, or against all.

        Without `time` the frame is judged alone. With it, in seconds, frames are followed as a video, and
        `answer` is set on the frame at which a hold completes. An earlier time begins a new video.
        """
        sought = sought_cards(self._pack, card.id if isinstance(card, Card) else card)
        if time is not None and not (isinstance(time, Real) and math.isfinite(time)):
            raise InputError(f"time must be a number of seconds, not {time!r}")
        pixels = flatten(load_picture(frame))
        if max(pixels.shape) > LONGEST_SIDE:
            raise InputError(f"the frame is over the limit of {LONGEST_SIDE:,} pixels on a side")
        if time is None:
            return self._describe(pixels, BoardWatcher(self._finder).look(pixels), sought, None, None)
        if self._video is None or time < self._video.time:
            self._video = _Video(BoardWatcher(self._finder), HoldDetector(max(self._finder.reference.size)))
        video = self._video
        seen, video.time = video.watcher.look(pixels, time), float(time)
        video.due += video.holds.update(seen, time)
        # Two hands may complete at once. The second's answer comes with the next frame.
        return self._describe(pixels, seen, sought, video.due.pop(0) if video.due else None, video)

    def _describe(
        self,
        frame: Array,
        seen: Observation,
        sought: list[int] | None,
        hold: Hold | None,
        video: "_Video | None",
    ) -> Look:
        answer = self._answer(hold, sought) if hold else None
        if self._framing:
            seen = replace(seen, advice=self._framing.advice(seen, size_of(frame)))
        fingertip = point = zone = card = sure = None
        verdict: str | None = "no-finger" if seen.pose else "no-board"
        if seen.fingertips:
            ruling = self._rule(seen.fingertips[0], sought)
            fingertip, point, zone = self._locate(seen.fingertips[0])
            card, sure = ruling.card.id if ruling.card else None, not ruling.doubtful
            verdict = None if self._pack is None else "right" if ruling.card else "wrong"
            if ruling.advice and not video:
                seen = replace(seen, advice=ruling.advice)
        shown = Verdict.UNSURE.value if verdict == "wrong" and not sure else verdict
        if video:
            if hold and answer:
                video.said = answer.advice or answer.verdict, video.time
                if answer.verdict == Verdict.UNSURE:
                    video.holds.ask_again(hold)
            shown = video.said[0] if video.time - video.said[1] < _SHOWN_FOR else None
        draw = partial(draw_look, frame, seen, self._grid, video.holds.under_way() if video else [], shown)
        corners = tuple((x, y) for x, y in seen.pose.corners.round(2).tolist()) if seen.pose else None
        advice = seen.advice.value if seen.advice else None
        return Look(
            corners is not None, corners, fingertip, point, zone, verdict, card, sure, advice, answer, draw
        )

    def _answer(self, hold: Hold, sought: list[int] | None) -> Answer:
        ruling = self._rule(hold.fingertip, sought)
        verdict = ruling.verdict.value if self._pack or ruling.doubtful else None
        card = ruling.card.id if ruling.card else None
        time = round(float(hold.settled_at), 3)
        advice = ruling.advice.value if ruling.advice else None
        return Answer(time, *self._locate(hold.fingertip), verdict, card, hold.fingertip.side.value, advice)

    def _rule(self, tip: Fingertip, sought: list[int] | None) -> Ruling:
        return judge(self._pack, tip, sought) if self._pack else Ruling(None, doubtful=not tip.sure)

    def _locate(self, tip: Fingertip) -> tuple[Point, Point, int]:
        in_frame, on_board = ((round(x, 1), round(y, 1)) for x, y in (tip.in_frame, tip.on_board))
        return in_frame, on_board, self._grid.zone_of(*tip.on_board, *self._finder.reference.size)


@dataclass
class _Video:
    watcher: BoardWatcher
    holds: HoldDetector
    time: float = -math.inf
    due: list[Hold] = field(default_factory=list)
    said: tuple[str | None, float] = None, -math.inf
    """The latest verdict or its advice, and when it was given."""


def sought_cards(pack: stored.Pack | None, card: object) -> list[int] | None:
    """Return a list of the one id that `card` names, as a number or as text. None stands for all cards."""
    if card is None:
        return None
    if pack is None:
        raise InputError("a bare picture has no cards: give Referee a Pack to judge one")
    ids, text = [each.id for each in pack.cards], str(card)
    chosen = [number for number in ids if str(number) == (text.strip().lstrip("0") or "0")]
    if not chosen:
        raise InputError(f"the pack has no card {text[:40]!r}; its ids run from {min(ids)} to {max(ids)}")
    return chosen
