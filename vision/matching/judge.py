"""Whether an aligned pair shows the same thing. A small network decides; `networks/judge` trains it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from queue import Empty, SimpleQueue

import cv2
import numpy as np

from vision.matching import thresholds
from vision.matching.compute import Array
from vision.matching.pair import Pair
from vision.matching.pixels import changed_pixels

WEIGHTS = Path(__file__).with_name("judge.onnx")
_UPRIGHT = 0.8  # On the scale of `Pair.likeness_to_a_crop`, this is a turn of about one degree.
PART = 4  # The side, in cells, of the squares that the network marks as changed or covered.


class Finding(IntEnum):
    """The network's classes."""

    SAME = 0
    UNRELATED = 1
    CHANGED = 2
    RECOLOURED = 3
    FAINT = 4
    INVERTED = 5
    HIDDEN = 6


@dataclass(frozen=True, eq=False)
class Verdict:
    finding: Finding
    belief: float
    """The probability that the place shows the card."""
    differing: tuple[Array, Array] | None = None
    """A mask of what is changed or covered, and the matrix from it to the board."""


Judge = Callable[[Pair], Verdict]


def judge(pair: Pair) -> Verdict:
    """Judge the whole pair, and then look closely at any spot that stands out."""
    if could_be_chance(pair):
        return Verdict(Finding.UNRELATED, 0.0)
    if changed := changed_pixels(pair):
        return Verdict(Finding.CHANGED, 0.0, changed)
    verdict = ask_network(pair)
    is_detailed = pair.evidence >= thresholds.PLAIN_EVIDENCE
    if verdict.finding is Finding.RECOLOURED and is_detailed and pair.subject.whole.is_grey:
        # A grey print shows the coloured thing. That is never firm, since a grey thing may be there too.
        grey = ask_network(pair.in_grey())
        verdict = (
            replace(grey, belief=grey.belief * (thresholds.FIRM_BELIEF - 0.01))
            if grey.finding is Finding.SAME
            else verdict
        )
    if verdict.finding is Finding.CHANGED and is_detailed and pair.subject.is_solid_figure_on_paper:
        verdict = ask_network(pair.without_ground())  # Other things may lie round it where the card is blank.
    if verdict.finding is Finding.SAME and verdict.differing is None and (close := pair.close_look()):
        second = ask_network(close)
        if second.belief < thresholds.VETO_BELIEF and second.finding is not Finding.UNRELATED:
            return Verdict(Finding.CHANGED, second.belief, second.differing)
    return verdict


def lenient_judge(pair: Pair) -> Verdict:
    """Judge as `judge` does, but take a look-alike that differs only in a small detail for the card."""
    verdict = judge(pair)
    is_twin = verdict.finding is Finding.CHANGED and pair.score >= thresholds.CLOSE_SCORE
    is_twin = (
        is_twin
        and np.ptp(pair.colour_residual[pair.weights > 0], axis=1).max() < 2 * thresholds.PLAIN_COLOUR_GAP
    )
    return Verdict(Finding.SAME, verdict.belief, verdict.differing) if is_twin else verdict


def explaining_judge(pair: Pair) -> Verdict:
    """Judge as `judge` does, but where little detail agrees, ask whether other colours are the reason."""
    if not could_be_chance(pair):
        return judge(pair)
    verdict = ask_network(pair, may_match=False)
    is_repainted = verdict.finding in (Finding.RECOLOURED, Finding.INVERTED)
    return verdict if is_repainted else Verdict(Finding.UNRELATED, 0.0)


def could_be_chance(pair: Pair) -> bool:
    """Return whether too little agrees to be worth judging. Chance has fewer tries at an upright place."""
    if pair.evidence >= thresholds.LEAST_EVIDENCE or pair.best_evidence >= thresholds.LEAST_EVIDENCE:
        return False
    return not (pair.likeness_to_a_crop[0] > _UPRIGHT and pair.score >= thresholds.CLOSE_SCORE)


def ask_network(pair: Pair, may_match: bool = True) -> Verdict:
    """Return the network's verdict. Without `may_match`, it gives the likeliest reason against a match."""
    odds, marks = _run(pair.planes(), pair.facts())
    chances = np.exp(odds - odds.max())
    chances /= chances.sum()
    belief = float(chances[Finding.SAME])
    doubts_the_colours = chances[Finding.RECOLOURED] > thresholds.MOST_CHANCE_OF_RECOLOURING
    if doubts_the_colours and pair.colour_error > thresholds.CAST_ERROR:
        may_match = False
    is_same = may_match and belief >= np.interp(pair.best_evidence, *thresholds.BELIEF_BY_EVIDENCE)
    finding = Finding.SAME if is_same else Finding(1 + int(odds[1:].argmax()))
    differing = (cv2.resize(marks, pair.shape) > 0) & (pair.weights > 0) if marks.max() > 0 else None
    if (
        is_same
        and differing is not None
        and pair.share_of_detail(differing & pair.agreeing) > thresholds.MOST_RECOLOURED
    ):
        finding = Finding.RECOLOURED  # A cover would hide the detail too.
    return Verdict(finding, belief, None if differing is None else (differing.view(np.uint8), pair.to_board))


# A network serves one thread at a time, and is slow to change from one shape of input to another.
_idle: defaultdict[tuple[int, ...], SimpleQueue[cv2.dnn.Net]] = defaultdict(SimpleQueue)


def _run(planes: Array, facts: Array) -> tuple[Array, Array]:
    """Return the log odds of each finding, and those that each part is changed or covered."""
    try:
        network = _idle[planes.shape].get_nowait()
    except Empty:
        # From bytes, since OpenCV cannot open every path on Windows.
        network = cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))
    network.setInput(np.subtract(planes.transpose(2, 0, 1)[None], 128, dtype=np.float32, order="C"), "planes")
    network.setInput(facts.reshape(1, -1, 1, 1), "facts")
    odds, marks = (output.copy() for output in network.forward(["findings", "parts"]))
    _idle[planes.shape].put(network)
    rows, columns = marks.shape[2:]
    # Each position of the output speaks for 2 x 2 parts.
    return odds.ravel(), marks.reshape(2, 2, rows, columns).transpose(2, 0, 3, 1).reshape(
        2 * rows, 2 * columns
    )
