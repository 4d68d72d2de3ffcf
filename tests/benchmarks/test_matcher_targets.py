"""The judge on made-up results: every target can be met, and every target can be missed."""

import pytest

from benchmarks.matcher import works
from benchmarks.matcher.cases import Case, Pose
from benchmarks.matcher.contenders import Sift, Zoomin
from benchmarks.matcher.results import Results
from benchmarks.matcher.targets import FOUND_ONE_IN, judge
from benchmarks.matcher.trials import Outcome, summarise

HERE, NEAR, ELSEWHERE = Pose(50, 50, 179.9), Pose(52, 50, -179), Pose(53.1, 50)


def outcome(work, contender, case, found, seconds=1.0, board="board"):
    return Outcome(work, contender, board, case, found, seconds, 1.0)


def results(*, good):
    """A run in which zoomin is just good enough in everything, or falls just short in everything."""
    margin = 1.01 if good else 0.99
    made = Results(["board"])
    for work in works.WORKS:
        is_absent = work in (*works.ABSENT, *FOUND_ONE_IN, works.NEW_ABSENT)
        ratio = {works.NEW_PRESENT: 2, works.NEW_ABSENT: 1}.get(work, 5 if is_absent else 25)
        for number in range(5):
            case = Case(None, () if is_absent else (HERE,))
            right = HERE if case.truths else None
            answer = right if good else ELSEWHERE if number == 0 else NEAR
            made.outcomes.append(outcome(work, Zoomin, case, answer))
            made.outcomes += [
                outcome(work, peer, case, right, ratio * margin) for peer in work.contenders[1:]
            ]
    made.copies[Zoomin.name] = [
        {"work": works.SUITE_COPIES.key, "copies": 20, "found": 19, "extras": 1 if good else 2},
        {"work": works.REPORTED_COPIES.key, "copies": 20, "found": 20 if good else 19, "extras": 0},
        {"work": works.PARTS.key, "copies": 20, "found": 20, "extras": 0 if good else 1},
    ]
    made.scaling[Zoomin.name] = [
        {"megapixels": 5, "prepare_seconds": margin},
        {"megapixels": 50, "prepare_seconds": 12},
    ]
    made.start = {"find_exact": 1.2, "find_upright": 1.2, "find_turned": 4, "match_template": margin}
    return made


@pytest.mark.parametrize("good", [True, False])
def test_every_target_turns_at_its_threshold(good):
    assert [verdict for verdict in judge(results(good=good)) if verdict.met != good] == []


def test_what_was_not_measured_is_never_met():
    assert {verdict.met for verdict in judge(Results(["board"]))} == {None}


def test_a_peer_is_compared_only_on_the_cards_that_it_was_given():
    shared, *others = (Case(None, (HERE,)) for _ in range(4))
    made = Results(["board"])
    made.outcomes = [
        outcome(works.ANY, Sift, shared, HERE, 24),
        outcome(works.ANY, Zoomin, shared, HERE, 1),
        *(outcome(works.ANY, Zoomin, case, None, 0.001) for case in others),
    ]
    assert [verdict.met for verdict in judge(made) if "25 times" in verdict.target] == [False]


def test_wrong_places_and_absent_cards_are_false_finds_and_angles_wrap():
    present, absent = Case(None, (HERE,)), Case(None, ())
    answers = [(present, NEAR), (present, ELSEWHERE), (present, None), (absent, HERE), (absent, None)]
    summary = summarise([outcome(works.ANY, Zoomin, case, found) for case, found in answers])
    assert [summary[key] for key in ("cards", "present", "right", "false_finds")] == [5, 3, 1, 2]
    assert summary["position_error_px"]["median"] == 2
    assert summary["angle_error_degrees"]["median"] == pytest.approx(1.1)
