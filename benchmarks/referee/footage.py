"""Scores the referee on real clips and photographs. docs/referee.md gives the form of a case."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boards.grid import Grid
from boards.pack import Card, Pack, Picture, Place
from boards.referee.judge import Verdict, judge
from boards.referee.sources import open_source
from common.errors import InputError
from vision.camera.holds import Hold, HoldDetector
from vision.camera.registration import BoardFinder
from vision.camera.watcher import BoardWatcher, Fingertip
from vision.loading import flatten, load_picture

IN_TIME = 0.7
"""Seconds from a hold's start, by which its answer must have been given."""

Truth = dict[str, Any]


@dataclass(frozen=True)
class Replay:
    """What the referee made of a clip."""

    times: list[float]
    tips: list[tuple[Fingertip, ...]]
    answers: list[tuple[int, Hold]]
    """Each with the frame at which it was given."""


def cases_in(folder: Path) -> list[Path]:
    """`folder` is one case, or holds cases, or holds a `footage` folder of them."""
    if (folder / "footage").is_dir():  # The folders beside it hold truths of other kinds.
        folder = folder / "footage"
    return sorted(
        truth.parent for pattern in ("truth.json", "*/truth.json") for truth in folder.glob(pattern)
    )


def score(case: Path) -> Counter[str]:
    try:
        truth = json.loads((case / "truth.json").read_bytes())
        board = Picture.from_pixels(flatten(load_picture(case / "board.jpg")))
        finder, tally = BoardFinder(board.pixels), Counter[str]()
        for name, labels in truth.get("photographs", {}).items():
            tips = BoardWatcher(finder).look(flatten(load_picture(case / name))).fingertips
            tally += score_tips(tips, labels, truth["finger_width"])
        if "clip" in truth:
            seen = replay(case / truth["clip"], finder)
            tally += score_clip(seen, truth)
            if "ruling" in truth:
                tally.update(rulings=1, agreed=int(_agrees(seen, truth["ruling"], board)))
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{case / 'truth.json'} does not describe this case: {error!r}") from None
    return tally


def replay(clip: Path, finder: BoardFinder) -> Replay:
    watcher, holds, kept = BoardWatcher(finder), HoldDetector(max(finder.reference.size)), Replay([], [], [])
    with closing(open_source(str(clip))) as frames:
        for number, (frame, at) in enumerate(frames):
            seen = watcher.look(frame, at)
            kept.times.append(at)
            kept.tips.append(seen.fingertips)
            for hold in holds.update(seen, at):
                kept.answers.append((number, hold))
                if not hold.fingertip.sure:
                    holds.ask_again(hold)
    return kept


def score_tips(tips: Sequence[Fingertip], labels: list[list[float]] | None, finger: float) -> Counter[str]:
    """One frame. The plainest tip is the one that must be right, and no other may be sure and wrong."""
    if not labels:
        return Counter(empty=1, phantom=int(any(tip.sure for tip in tips)))
    errors = [min(math.dist(tip.in_frame, label) for label in labels) / finger for tip in tips]
    close = bool(tips) and errors[0] <= 0.5
    misled = any(tip.sure and error > 1 for tip, error in zip(tips, errors, strict=True))
    return Counter(tips=1, close=int(close), sure=int(close and tips[0].sure), misled=int(misled))


def score_clip(replay: Replay, truth: Truth) -> Counter[str]:
    finger, holds, maybe = truth["finger_width"], truth["holds"], truth["maybe"]
    free = truth["hand_free"] if holds or maybe or truth["tips"] else [(0, len(replay.tips) - 1)]
    labelled = {frame: None for first, last in free for frame in range(first, last + 1)}
    labelled |= {int(frame): labels for frame, labels in truth["tips"].items()}
    tally = sum(
        (score_tips(replay.tips[frame], labels, finger) for frame, labels in labelled.items()), Counter[str]()
    )
    for hold in holds:
        given = [(frame, answer) for frame, answer in replay.answers if hold["from"] <= frame <= hold["to"]]
        placed = [math.dist(answer.fingertip.in_frame, hold["tip"]) <= finger for _, answer in given]
        prompt = bool(given) and replay.times[given[0][0]] - replay.times[hold["from"]] <= IN_TIME
        tally.update(holds=1, answered=int(prompt and placed == [True]))
        tally.update(
            misled=sum(a.fingertip.sure and not ok for (_, a), ok in zip(given, placed, strict=True))
        )
    for frame, _ in replay.answers:
        tally.update(stray=int(not any(span["from"] <= frame <= span["to"] for span in holds + maybe)))
    return tally


def _agrees(replay: Replay, ruling: Truth, board: Picture) -> bool:
    """Whether the last answer given about the disputed frame is now the table's."""
    disputed = replay.times[ruling["frame"]]
    answers = [hold for frame, hold in replay.answers if abs(replay.times[frame] - disputed) <= IN_TIME]
    if ruling["table"] == "nobody" or not answers:
        return ruling["table"] == "nobody" and not answers
    outlines = [outline for card in ruling["places"].values() for outline in card]
    places = tuple(Place(outline[0][0], outline[0][1], tuple(map(tuple, outline))) for outline in outlines)
    pack = Pack("", board, Grid(), (Card(1, board, "green", 1, places),))
    return judge(pack, answers[-1].fingertip).verdict is Verdict(ruling["table"])
