"""The matcher's targets, each judged from the results as met, missed or not measured."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from benchmarks.matcher import works
from benchmarks.matcher.contenders import (
    Contender,
    Corrmatch,
    MatchTemplate,
    Sift,
    SweptMatchTemplate,
    Zoomin,
)
from benchmarks.matcher.growth import WHOLE_DECK
from benchmarks.matcher.photographs import PART_CENTRES
from benchmarks.matcher.results import Results
from benchmarks.matcher.trials import Outcome, median_seconds, select, side_by_side, summarise
from benchmarks.matcher.works import Work
from benchmarks.report import duration, share

# The figure in words, and whether it meets the target.
Finding = tuple[str, bool | None]
UNMEASURED: Finding = ("-", None)

LEAST_RIGHT = {
    works.ANY: 0.99,
    works.SMALL: 0.95,
    works.TINY: 0.98,
    **dict.fromkeys(works.COVERED.values(), 0.9),
    works.SYMBOLS: 1,
    works.GENERATED: 0.995,
    works.PLANAR[2]: 0.98,
    works.PLANAR[3]: 0.98,
    works.PLANAR[4]: 0.9,
}


class Verdict(NamedTuple):
    work: str
    target: str
    measured: str
    met: bool | None


def judge(results: Results) -> list[Verdict]:
    return [Verdict(work, target, *finding) for work, target, finding in _findings(results)]


def _findings(results: Results) -> Iterator[tuple[str, str, Finding]]:
    upright, turned, free = works.UPRIGHT, works.TURNED, works.ANY
    yield upright.title, "20 times faster than matchTemplate", _faster(results, MatchTemplate, upright, 20)
    yield turned.title, "3 times faster than corrmatch", _faster(results, Corrmatch, turned, 3)
    yield turned.title, "no more misses than corrmatch", _fewer_misses(results, Corrmatch, turned, 1)
    yield free.title, "300 times faster than the sweep", _faster(results, SweptMatchTemplate, free, 300)
    yield free.title, "20 times faster than SIFT", _faster(results, Sift, free, 20)
    yield "absent cards", "2.5 times faster than SIFT", _absent_speed(results)
    yield "absent cards", "none over 10 times the median", _slowest_absent(results)
    yield free.title, "at most a third of SIFT's misses", _fewer_misses(results, Sift, free, 3)
    yield free.title, "faster than one matchTemplate pass", _under_one_pass(results)
    yield f"{WHOLE_DECK} cards, with preparation", "3 times faster than the best peer", _whole_deck(results)
    for work, least in LEAST_RIGHT.items():
        ours = select(results.outcomes, Zoomin, work)
        right = len(ours) - _misses(ours)
        finding = (share(right, len(ours)), right >= least * len(ours)) if ours else UNMEASURED
        yield work.title, f"{least * 100:g}% right", finding
    for work in works.COVERED.values():
        yield work.title, "no more misses than SIFT", _fewer_misses(results, Sift, work, 1)
    yield "absent cards", "at most 0.5% found", _false_finds(results, works.ABSENT, 0.005)
    yield works.ALTERED.title, "none found", _false_finds(results, [works.ALTERED], 0)
    yield free.title, "median error under 0.5 px, 1 degree", _errors(results)
    yield "machine parts", "every copy and no extras", _copies(results)
    growing = {"prepare_seconds": "preparation", "card_seconds": "time a card", "peak_mb": "peak memory"}
    for figure, words in growing.items():
        yield "10 times the pixels", f"at most 12 times the {words}", _growth(results, figure)
    yield "a 50-megapixel board", "under 2 GB", _largest(results)
    start = results.start or {}
    yield "a new process, one card", "at most 3 times a matchTemplate script", _start(start, "find", 3)
    yield "the same, with hints", "at most 1.2 times the script", _start(start, "find_hinted", 1.2)
    first = [start[key] for key in ("first", "first_absent") if key in start]
    finding = (", or ".join(map(duration, first)) + " if absent", max(first) <= 10) if first else UNMEASURED
    yield "the first search ever", "at most 10 s", finding


def _misses(outcomes: list[Outcome]) -> int:
    return sum(not outcome.is_right for outcome in outcomes)


def _speed_up(ours: float, theirs: float, least: float) -> Finding:
    return f"{theirs / ours:.2f}x: {duration(ours)} against {duration(theirs)}", theirs >= least * ours


def _faster(results: Results, peer: type[Contender], work: Work, least: float) -> Finding:
    ours, theirs = side_by_side(results.outcomes, peer, work, results.usual_boards)
    return _speed_up(median_seconds(ours), median_seconds(theirs), least) if ours else UNMEASURED


def _absent_speed(results: Results) -> Finding:
    pairs = [side_by_side(results.outcomes, Sift, work, results.usual_boards) for work in works.ABSENT]
    ours, theirs = (list(chain(*side)) for side in zip(*pairs, strict=True))
    return _speed_up(median_seconds(ours), median_seconds(theirs), 2.5) if ours else UNMEASURED


def _slowest_absent(results: Results) -> Finding:
    if not (absent := select(results.outcomes, Zoomin, *works.ABSENT)):
        return UNMEASURED
    slowest, median = max(outcome.seconds for outcome in absent), median_seconds(absent)
    return f"{slowest / median:.1f}x: {duration(slowest)} against {duration(median)}", slowest <= 10 * median


def _false_finds(results: Results, kinds: Sequence[Work], most: float) -> Finding:
    ours = select(results.outcomes, Zoomin, *kinds)
    return (share(_misses(ours), len(ours)), _misses(ours) <= most * len(ours)) if ours else UNMEASURED


def _fewer_misses(results: Results, peer: type[Contender], work: Work, times: int) -> Finding:
    ours, theirs = side_by_side(results.outcomes, peer, work)
    words = f"{_misses(ours)} against {_misses(theirs)}, of {len(ours)}"
    return (words, _misses(ours) * times <= _misses(theirs)) if ours else UNMEASURED


def _under_one_pass(results: Results) -> Finding:
    _, passes = side_by_side(results.outcomes, MatchTemplate, works.UPRIGHT)
    boards = {outcome.board_name for outcome in passes}
    ours = [
        outcome for outcome in select(results.outcomes, Zoomin, works.ANY) if outcome.board_name in boards
    ]
    return _speed_up(median_seconds(ours), median_seconds(passes), 1) if ours else UNMEASURED


def _whole_deck(results: Results) -> Finding:
    whole = {name: row for name, rows in results.decks.items() for row in rows if row["cards"] == WHOLE_DECK}
    ours = whole.pop(Zoomin.name, None)
    if not (ours and whole):
        return UNMEASURED
    able = [row["seconds"] for row in whole.values() if row["right"] >= 0.9 * WHOLE_DECK]
    if ours["right"] < 0.9 * WHOLE_DECK:
        return f"only {ours['right']} right", False
    return _speed_up(ours["seconds"], min(able), 3) if able else ("no peer gets 90% right", None)


def _errors(results: Results) -> Finding:
    summary = summarise(select(results.outcomes, Zoomin, works.ANY))
    if not summary["right"]:
        return UNMEASURED
    pixels, degrees = summary["position_error_px"]["median"], summary["angle_error_degrees"]["median"]
    return f"{pixels:.2f} px, {degrees:.2f} degrees", pixels < 0.5 and degrees < 1


def _copies(results: Results) -> Finding:
    rows = results.copies.get(Zoomin.name, [])
    if len(rows) < len(PART_CENTRES):
        return UNMEASURED
    found, copies, extras = (sum(row[key] for row in rows) for key in ("found", "copies", "extras"))
    return f"{found} of {copies}, {extras} extra", found == copies and not extras


def _growth(results: Results, figure: str) -> Finding:
    """The worst of the pairs of sizes that are ten times apart."""
    rows = results.scaling.get(Zoomin.name, [])
    if any(row.get("failed") for row in rows):
        return "the process died", False
    values = {row["megapixels"]: row[figure] for row in rows if row[figure]}
    pairs = [(values[size * 10] / value, size) for size, value in values.items() if size * 10 in values]
    if not pairs:
        return UNMEASURED
    ratio, size = max(pairs)
    return f"{ratio:.1f}x, from {size} to {size * 10} megapixels", ratio <= 12


def _largest(results: Results) -> Finding:
    for row in results.scaling.get(Zoomin.name, []):
        if row["megapixels"] == 50 and row.get("peak_mb"):
            return f"{row['peak_mb']:.0f} MB", row["peak_mb"] < 2000
    return UNMEASURED


def _start(seconds: dict[str, float], key: str, most: float) -> Finding:
    if not seconds:
        return UNMEASURED
    ours, script = seconds[key], seconds["match_template"]
    return f"{ours / script:.2f}x: {duration(ours)} against {duration(script)}", ours <= most * script
