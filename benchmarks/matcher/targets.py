"""The matcher's targets, each judged from the results as met, missed or not measured."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from benchmarks.matcher import works
from benchmarks.matcher.contenders import Contender, MatchTemplate, Sift, Zoomin
from benchmarks.matcher.results import Results
from benchmarks.matcher.trials import Outcome, median_seconds, select, side_by_side
from benchmarks.matcher.works import Work
from benchmarks.report import duration, share

# The figure in words, and whether it meets the target.
Finding = tuple[str, bool | None]
UNMEASURED: Finding = ("-", None)

LEAST_RIGHT = {
    works.EXACT: 1,
    works.PUZZLES: 0.93,
    works.HIDDEN: 1,
    works.REPORTED: 1,
    # These guard against a loss, with room for the luck of a seed.
    works.ANY: 0.99,
    works.SMALL: 0.99,
    works.SYMBOLS: 1,
    works.PLANAR[2]: 0.95,
    works.PLANAR[3]: 0.925,
    works.PLANAR[4]: 0.9,
}
# At most one is found in so many.
FOUND_ONE_IN = {works.SUITE_ABSENT: 400, works.ALTERED: 20, works.EDGE_TWINS: 20, works.CORNER_TWINS: 20}
# Times as long as a `matchTemplate` script.
SLOWEST_START = {"exact": 1.2, "upright": 1.2, "turned": 4}


class Verdict(NamedTuple):
    work: str
    target: str
    measured: str
    met: bool | None


def judge(results: Results) -> list[Verdict]:
    return [Verdict(work, target, *finding) for work, target, finding in _findings(results)]


def _findings(results: Results) -> Iterator[tuple[str, str, Finding]]:
    for work, many in FOUND_ONE_IN.items():
        yield work.title, f"at most 1 in {many} found", _false_finds(results, [work], many)
    yield "absent cut cards", "at most 1 in 400 found", _false_finds(results, works.ABSENT, 400)
    for work, least in LEAST_RIGHT.items():
        ours = select(results.outcomes, Zoomin, work)
        right = len(ours) - _misses(ours)
        finding = (share(right, len(ours)), right / len(ours) >= least) if ours else UNMEASURED
        yield work.title, f"{least * 100:g}% right", finding
    yield works.SUITE_COPIES.title, "95%, and 1 extra in 20", _copies(results, works.SUITE_COPIES, 0.05)
    for work in (works.REPORTED_COPIES, works.PARTS):
        yield work.title, "every copy and no extras", _copies(results, work, 0)
    for work in works.PLAINLY_COVERED.values():
        yield work.title, "no more misses than SIFT", _level_with_sift(results, work)
    usual = results.usual_boards
    yield works.ANY.title, "25 times as fast as SIFT", _faster(results, Sift, [works.ANY], 25, usual)
    yield "absent cut cards", "5 times as fast as SIFT", _faster(results, Sift, works.ABSENT, 5, usual)
    for work, times, words in ((works.NEW_PRESENT, 2, "twice as"), (works.NEW_ABSENT, 1, "as")):
        yield work.title, f"{words} fast as matchTemplate", _faster(results, MatchTemplate, [work], times)
    for card, most in SLOWEST_START.items():
        finding = _start(results, f"find_{card}", most)
        yield f"a new process, {card} card", f"at most {most:g} times a matchTemplate script", finding
    yield "preparing 50 megapixels", "at most 12 times as long as 5", _growth(results)


def _misses(outcomes: list[Outcome]) -> int:
    return sum(not outcome.is_right for outcome in outcomes)


def _ratio(first: float, second: float) -> str:
    return f"{first / second:.2f}x: {duration(first)} against {duration(second)}"


def _faster(
    results: Results,
    peer: type[Contender],
    kinds: Sequence[Work],
    least: float,
    boards: list[str] | None = None,
) -> Finding:
    pairs = [side_by_side(results.outcomes, peer, work, boards) for work in kinds]
    if not any(ours for ours, _ in pairs):
        return UNMEASURED
    ours, theirs = (median_seconds(chain(*side)) for side in zip(*pairs, strict=True))
    return f"{theirs / ours:.2f}x: {duration(ours)} against {duration(theirs)}", theirs >= least * ours


def _false_finds(results: Results, kinds: Sequence[Work], one_in: int) -> Finding:
    ours = select(results.outcomes, Zoomin, *kinds)
    return (share(_misses(ours), len(ours)), _misses(ours) * one_in <= len(ours)) if ours else UNMEASURED


def _level_with_sift(results: Results, work: Work) -> Finding:
    ours, theirs = side_by_side(results.outcomes, Sift, work)
    words = f"{_misses(ours)} against {_misses(theirs)}, of {len(ours)}"
    return (words, _misses(ours) <= _misses(theirs)) if ours else UNMEASURED


def _copies(results: Results, work: Work, most: float) -> Finding:
    """`most` is the share of the copies that may be missed, and also that may be extra."""
    if not (rows := [row for row in results.copies.get(Zoomin.name, []) if row["work"] == work.key]):
        return UNMEASURED
    found, copies, extras = (sum(row[key] for row in rows) for key in ("found", "copies", "extras"))
    return f"{found} of {copies}, {extras} extra", max(copies - found, extras) <= most * copies


def _growth(results: Results) -> Finding:
    rows = results.scaling.get(Zoomin.name, [])
    if any(row.get("failed") for row in rows):
        return "the process died", False
    seconds = {row["megapixels"]: row["prepare_seconds"] for row in rows}
    if not {5, 50} <= seconds.keys():
        return UNMEASURED
    return _ratio(seconds[50], seconds[5]), seconds[50] <= 12 * seconds[5]


def _start(results: Results, key: str, most: float) -> Finding:
    if not results.start:
        return UNMEASURED
    ours, script = results.start[key], results.start["match_template"]
    return _ratio(ours, script), ours <= most * script
