"""Cases from other matchers' suites, and from their users' complaints."""

import pytest

from benchmarks.matcher import works
from benchmarks.matcher.cases import Pose
from benchmarks.matcher.labelled import park_deck, reported_decks, screen_decks, suite_decks
from vision.matching import Matcher

OTHER_FONT = "reported/redrawn-text-refused--fallback-font"


def answers(deck, case):
    matcher = Matcher(deck.board, lazily=True)
    if deck.work is works.HIDDEN:
        return matcher.candidates(case.card, 1)
    if deck.work in (works.REPORTED_COPIES, works.SUITE_COPIES):
        return matcher.find_all(case.card)
    return [match for match in [matcher.find(case.card)] if match]


def missed_and_extra(deck):
    missed = extra = 0
    for case in deck.cases:
        found = [case.nearest(Pose(match.x, match.y)) for match in answers(deck, case)]
        right = len(set(found) - {None})
        missed, extra = missed + len(case.truths) - right, extra + len(found) - right
    return missed, extra


def test_reported_cases(shared_data):
    results = {deck.board_name: missed_and_extra(deck) for deck in reported_decks(shared_data / "reported")}
    assert len(results) == 28
    del results[OTHER_FONT]
    assert {name: result for name, result in results.items() if result != (0, 0)} == {}


@pytest.mark.xfail(strict=True, reason="letters of another font are taken for other letters")
def test_the_same_words_in_a_fallback_font(shared_data):
    (deck,) = (deck for deck in reported_decks(shared_data / "reported") if deck.board_name == OTHER_FONT)
    assert missed_and_extra(deck) == (0, 0)


def test_every_copy_on_a_peers_screens(shared_data):
    missed, extra = map(sum, zip(*map(missed_and_extra, suite_decks(shared_data / "suite")), strict=True))
    assert missed <= 2 and extra <= 2  # Of 59.


def test_exact_crops_of_real_screens_are_found_and_other_screens_icons_are_not(shared_data):
    for deck in screen_decks(shared_data / "suite", 8, seed=0):
        assert missed_and_extra(deck) == (0, 0), deck.board_name


def test_a_target_in_other_colours_is_the_first_candidate(shared_data):
    assert missed_and_extra(park_deck(shared_data / "pages", 3)) == (0, 0)
