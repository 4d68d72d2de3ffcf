"""The judge on made-up results: every target can be met, and every target can be missed."""

import pytest

from benchmarks.matcher import works
from benchmarks.matcher.cases import Case, Pose
from benchmarks.matcher.contenders import Corrmatch, Sift, SweptMatchTemplate, Zoomin
from benchmarks.matcher.results import Results
from benchmarks.matcher.targets import judge
from benchmarks.matcher.trials import Outcome, summarise

HERE, NEAR, ELSEWHERE = Pose(50, 50, 179.9), Pose(52, 50, -179), Pose(53.1, 50)


def outcome(work, contender, case, found, seconds=1.0, board="board"):
    return Outcome(work, contender, board, case, found, seconds, 1.0)


def results(*, good):
    """A run in which zoomin is just good enough in everything, or falls just short in everything."""
    margin = 1.01 if good else 0.99
    made = Results(["board"])
    for work in works.WORKS:
        is_absent = work in (*works.ABSENT, works.ALTERED)
        ratios = {SweptMatchTemplate: 300, Corrmatch: 3, Sift: 2.5 if is_absent else 20}
        for number in range(5):
            case = Case(None, () if is_absent else (HERE,))
            right = HERE if case.truths else None
            answer = right if good else ELSEWHERE if number == 0 else NEAR
            seconds = 20 if work is works.ANY else 10 / margin if is_absent and number == 0 else 1
            made.outcomes.append(outcome(work, Zoomin, case, answer, seconds))
            for peer in work.contenders[1:]:
                made.outcomes.append(
                    outcome(work, peer, case, right, seconds * ratios.get(peer, 20) * margin)
                )
    made.decks = {
        Zoomin.name: [{"cards": 120, "right": 120, "seconds": 1}],
        Sift.name: [{"cards": 120, "right": 108, "seconds": 3 * margin}],
        "fast but wrong": [{"cards": 120, "right": 107, "seconds": 0.1}],
    }
    made.copies = {Zoomin.name: [{"found": 3, "copies": 3, "extras": 0 if good else 1}] * 3}
    figures = ("prepare_seconds", "card_seconds", "peak_mb")
    made.scaling = {
        Zoomin.name: [
            {"megapixels": 5} | dict.fromkeys(figures, 2000 / 12),
            {"megapixels": 50} | dict.fromkeys(figures, 2000 / margin),
        ]
    }
    made.start = {
        "find": 3,
        "find_hinted": 1.2,
        "match_template": margin,
        "first": 9,
        "first_absent": 10 / margin,
    }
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
        outcome(works.TURNED, Corrmatch, shared, HERE, 2),
        outcome(works.TURNED, Zoomin, shared, HERE, 1),
        *(outcome(works.TURNED, Zoomin, case, None, 0.001) for case in others),
    ]
    assert [verdict.met for verdict in judge(made) if "corrmatch" in verdict.target] == [False, True]


def test_wrong_places_and_absent_cards_are_false_finds_and_angles_wrap():
    present, absent = Case(None, (HERE,)), Case(None, ())
    answers = [(present, NEAR), (present, ELSEWHERE), (present, None), (absent, HERE), (absent, None)]
    summary = summarise([outcome(works.ANY, Zoomin, case, found) for case, found in answers])
    assert [summary[key] for key in ("cards", "present", "right", "false_finds")] == [5, 3, 1, 2]
    assert summary["position_error_px"]["median"] == 2
    assert summary["angle_error_degrees"]["median"] == pytest.approx(1.1)
