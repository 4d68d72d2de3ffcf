"""Fingertips, verdicts and cards on composite frames."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from benchmarks.referee.cases import Pointing, card_frame, pointing_frames, resting_frames
from benchmarks.referee.hands import Hand
from benchmarks.referee.stage import Light, Stage, Viewpoint
from boards.card_face import draw_card_face
from boards.pack import Pack
from boards.referee.cards import CardReader
from boards.referee.judge import judge
from vision.camera.arrays import size_of
from vision.camera.holds import HoldDetector
from vision.camera.registration import BoardFinder
from vision.camera.watcher import Advice, BoardWatcher, Fingertip
from vision.loading import Pixels

KINDS = ("All frames", "High views", "Low views", "Dark skin")
CLOSE = 0.015
CLEARLY_WRONG = 0.035
"""A point this far from a card's outline, as a share of the board's width, is a wrong answer to it."""


def pointing(
    board: Pixels | Pack, hands: Sequence[Hand], count: int, seed: int, done: Callable[[], object]
) -> dict[str, Counter[str]]:
    """Return a tally for each of `KINDS`. On a pack, the finger is on a card.

    Each frame is seen alone, as `zoomin check` sees it.
    """
    pack, picture = (board, board.board.pixels) if isinstance(board, Pack) else (None, board)
    places = [(card.places[0].x, card.places[0].y) for card in pack.cards] if pack else []
    finder, tallies = BoardFinder(picture), {kind: Counter[str]() for kind in KINDS}
    for case in pointing_frames(picture, hands, count, seed, places):
        seen = BoardWatcher(finder).look(case.frame)
        tip = seen.fingertips[0] if seen.fingertips else None
        error = math.dist(tip.on_board, case.seen_at) if tip else math.inf
        tally = Counter(
            frames=1,
            boards=int(seen.pose is not None),
            close=int(error <= CLOSE * picture.shape[1]),
            on_nail=int(error <= max(CLOSE * picture.shape[1], case.finger / 2)),
            no_finger=int(tip is None),
        )
        if pack:
            tally.update(_verdicts(pack, tip, case))
        for kind in compress(KINDS, (True, not case.low, case.low, case.dark)):
            tallies[kind] += tally
        done()
    return tallies


def _verdicts(pack: Pack, tip: Fingertip | None, case: Pointing) -> dict[str, int]:
    """Judge one point against the card that it is on, and the nearest that it is clearly not on."""
    truth = case.at
    by_distance = sorted(pack.cards, key=lambda card: min(math.dist((p.x, p.y), truth) for p in card.places))
    other = next(card for card in by_distance if card.distance_to(*truth) > CLEARLY_WRONG * pack.width)
    if tip is None:
        return {"points": 1}
    own, wrong = (judge(pack, tip, [card.id]) for card in (by_distance[0], other))
    return {
        "points": 1,
        # From a low camera, nobody can tell what a finger in the air is over.
        "right_accepted": int(
            own.card is not None or (case.low and case.hovers and own.advice is Advice.TOUCH)
        ),
        "right_punished": int(own.verdict == "wrong"),
        "wrong_refused": int(wrong.card is None),
        "wrong_accepted": int(wrong.card is not None),
    }


def resting(board: Pixels, count: int, seed: int, done: Callable[[], object]) -> Counter[str]:
    """How often a finger is seen where nothing points, and how often surely enough to count as wrong."""
    finder, tally = BoardFinder(board), Counter[str]()
    for frame in resting_frames(board, count, seed):
        tips = BoardWatcher(finder).look(frame).fingertips
        tally.update(frames=1, seen=int(bool(tips)), sure=int(any(tip.sure for tip in tips)))
        done()
    return tally


def idle_answers(board: Pixels, seconds: float, rate: int, done: Callable[[], object]) -> Counter[str]:
    """An empty board, while the light drifts, a patch of glare wanders and a lamp goes on and off."""
    stage = Stage(board, Viewpoint(rotation=170, tilt=35, fill=0.45, lens=0.03))
    watcher, holds, tally = (
        BoardWatcher(BoardFinder(board)),
        HoldDetector(max(size_of(board))),
        Counter[str](),
    )
    for at in np.arange(0, seconds, 1 / rate).tolist():
        lamp = at % 7 > 4
        light = replace(
            Light(),
            exposure=0.65 + 0.25 * math.sin(at / 2) + 0.25 * lamp,
            cast=(1.08, 1.0, 0.75) if lamp else (0.92, 1.0, 1.05),
            slope=(0.35 * math.sin(at / 3), 0.2 * math.cos(at / 5)),
            glare=0.55 * lamp,
            glare_at=(0.5 + 0.25 * math.sin(at / 4), 0.45),
            noise=5,
        )
        seen = watcher.look(stage.film(light=light), at)
        tally.update(frames=1, lost=int(seen.pose is None), answers=len(holds.update(seen, at)))
        done()
    return tally


def card_reading(
    pack: Pack, foreign: Pack, count: int, seed: int, done: Callable[[], object]
) -> Counter[str]:
    """The pack's own cards, then half as many of another pack's that show other things."""
    rng, reader, tally = np.random.default_rng(seed), CardReader(pack), Counter[str]()
    names = {card.name for card in pack.cards}
    unknown = [card for card in foreign.cards if card.name not in names]
    for cards, wanted in ((pack.cards, count), (unknown, count // 2)):
        for number, index in enumerate(np.resize(rng.permutation(len(cards)), wanted)):
            card = cards[index]
            frame = card_frame(pack.board.pixels, draw_card_face(card, 400), seed + number)
            read = [each.id for each in reader.read(frame, None)]
            if cards is unknown:
                tally.update(unknown=1, unknown_taken=int(bool(read)))
            else:
                tally.update(
                    known=1, recognised=int(read == [card.id]), mistaken=int(bool(set(read) - {card.id}))
                )
            done()
    return tally
