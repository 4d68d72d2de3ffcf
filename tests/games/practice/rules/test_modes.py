from collections import Counter
from itertools import pairwise

import pytest

from games import start
from games.zoom_in.rules.cards import standard_deck
from rules import Action, BadOptions, IllegalAction

GREENS = [{"id": number, "colour": "green", "zone": number} for number in range(1, 7)]


class Round:
    def __init__(self, mode, deck=GREENS, seed=1, **options):
        self.session = start("practice", {"players": 1, "mode": mode, "deck": deck, **options}, seed)
        self.act("turn")

    @property
    def table(self):
        return self.session.view(0)["table"]

    @property
    def card(self):
        return self.table["search"]["card"]["id"]

    @property
    def limit(self):
        return self.table["search"]["limit_ms"]

    def act(self, kind, after=0, **data):
        self.session, self.events = self.session.apply(Action(kind, self.session.at + after, 0, data))
        return self

    def wait(self):
        self.session, self.events = self.session.tick(self.session.next_deadline())
        return self

    def find(self, after=1000):
        return self.act("found", after, card=self.card).act("next")

    def lose(self):
        return self.act("give_up").act("next")


def test_a_sprint_lasts_three_minutes_and_its_last_card_is_cut_short():
    sprint = Round("sprint")
    while not sprint.session.outcome:
        sprint.wait()
    assert sprint.session.now == 180_000
    assert [attempt["end"] for attempt in sprint.table["done"]][-2:] == ["time", "round-over"]


def test_a_card_has_less_time_after_a_find_and_more_after_a_miss():
    first = Round("sprint").limit
    assert Round("sprint").find().limit < first < Round("sprint").lose().limit


def test_a_known_card_is_timed_by_the_rating_for_remembering():
    ratings = {"memory": {"points": 1600}}
    new, known = (Round("sprint", [GREENS[0] | {"known": known}], ratings=ratings) for known in (False, True))
    assert known.limit == pytest.approx(new.limit / 4, abs=100)


def test_an_answer_at_the_deadline_is_late():
    sprint = Round("sprint")
    with pytest.raises(IllegalAction):
        sprint.act("found", sprint.limit, card=sprint.card)
    assert sprint.find(sprint.limit - 1).table["score"] == 1


def test_the_zone_is_a_secret_until_the_first_hint_and_each_hint_costs_a_point():
    sprint = Round("sprint", [{"id": 1, "colour": "purple", "zone": 9}])
    assert sprint.events[0]["card"]["zone"] is sprint.table["search"]["card"]["zone"] is None
    assert sprint.act("hint").table["search"]["card"]["zone"] == 9
    assert sprint.act("hint").find().table["score"] == 1
    sprint.act("hint").act("hint").act("hint")
    with pytest.raises(IllegalAction, match="no more hints"):
        sprint.act("hint")


def test_a_wrong_answer_locks_out_for_a_second_and_the_third_loses_the_card():
    sprint = Round("sprint").act("miss")
    with pytest.raises(IllegalAction, match="Wait a moment"):
        sprint.act("miss", 999)
    sprint.act("miss", 1000).act("miss", 1000)
    assert (sprint.table["phase"], sprint.table["done"][0]["end"]) == ("review", "wrong")


def test_survival_shortens_the_clock_with_each_find_and_ends_with_the_third_life():
    survival = Round("survival")
    assert [survival.limit, survival.find().limit, survival.lose().limit] == [45_000, 41_400, 41_400]
    assert survival.lose().table["lives"] == 1
    assert survival.lose().session.outcome.scores == (1,)


def test_the_daily_cards_come_in_order_and_giving_up_saves_no_time():
    daily = Round("daily", GREENS[:3]).find(2000).lose().act("hint").find(3000)
    assert [attempt["card"]["id"] for attempt in daily.table["done"]] == [1, 2, 3]
    assert daily.session.outcome and daily.table["total_ms"] == 2000 + 45_000 + 13_000


def test_a_lesson_brings_a_forgotten_card_back_once():
    lesson = Round("learn").lose().find().find().find().lose().find().find()
    assert [attempt["card"]["id"] for attempt in lesson.table["done"]] == [1, 2, 3, 4, 1, 5, 6]
    assert lesson.session.outcome


def test_a_zone_drill_gives_one_try_and_no_hint():
    drill = Round("zones")
    assert "hint" not in drill.table["can"]
    assert drill.act("miss").table["phase"] == "review"


def test_a_small_child_has_no_clock_and_no_lock_out_and_is_offered_hints():
    child = Round("untimed")
    assert child.table["card_clock"] is None
    assert [child.act("miss").table["search"]["hints"] for _ in range(9)] == [0, 1, 1, 2, 2, 3, 3, 3, 3]
    assert child.find(after=3_600_000).table["done"][0]["end"] == "found"


def test_a_child_who_is_stuck_gets_hints_and_never_runs_out_of_time():
    child = Round("untimed")
    patience = child.limit
    assert [child.wait().table["search"]["hints"] for _ in range(3)] == [1, 2, 3]
    assert (child.session.now, child.session.next_deadline()) == (3 * patience, None)


@pytest.mark.parametrize(("points", "seconds"), [(100, 90), (850, 64), (1000, 45), (1800, 45)])
def test_survival_starts_with_more_time_for_a_slow_player(points, seconds):
    assert Round("survival", ratings={"search": {"points": points}}).limit == seconds * 1000


def test_a_lesson_times_a_new_card_by_the_rating_and_leaves_time_to_recall_a_known_one():
    ratings = {skill: {"points": 1600} for skill in ("search", "memory")}
    new, known = (Round("learn", [GREENS[0] | {"known": known}], ratings=ratings) for known in (False, True))
    assert (new.limit, known.limit) == (Round("sprint", ratings=ratings).limit, 12_000)


def test_no_card_repeats_until_the_deck_is_used_up_and_never_twice_running():
    survival = Round("survival")
    cards = [survival.card, *(survival.find().card for _ in range(24))]
    assert sorted(cards[:6]) == [1, 2, 3, 4, 5, 6]
    assert all(card != following for card, following in pairwise(cards))


@pytest.mark.parametrize("mode", ["sprint", "survival", "zones", "untimed"])
def test_a_round_that_does_not_reshuffle_ends_with_its_deck(mode):
    played = Round(mode, GREENS[:3], reshuffles=False).find().lose().find()
    assert sorted(attempt["card"]["id"] for attempt in played.table["done"]) == [1, 2, 3]
    assert played.session.outcome and played.table["length"] in (3, None)


PENNIES = [{"id": 1, "colour": "green", "zone": 2, "zones": [2, 5, 9]}]


def test_copies_are_counted_off_in_any_order_and_each_has_a_fresh_clock():
    survival = Round("survival", PENNIES)
    survival.act("found", 40_000, card=1, copy=2).act("found", 40_000, card=1, copy=0)
    assert [(event["type"], event["count"]) for event in survival.events] == [("counted", 2)]
    (found,) = survival.act("found", 3000, card=1, copy=1).events
    assert (found["type"], found["copies"], found["took_ms"], found["points"]) == ("found", 3, 3000, 3)


def test_a_copy_that_is_tapped_again_costs_nothing_and_wins_no_time():
    sprint = Round("sprint", PENNIES).act("found", 1000, card=1, copy=1)
    before = sprint.table
    assert sprint.act("found", 1000, card=1, copy=1).events[0]["again"]
    assert sprint.table == before
    with pytest.raises(IllegalAction):
        sprint.act("found", card=1, copy=3)


def test_hints_lead_to_a_copy_that_is_still_missing_and_begin_again_for_each():
    child = Round("untimed", PENNIES).wait().wait().wait()
    assert child.table["search"]["card"]["zone"] == 2
    assert child.act("found", card=1, copy=0).table["search"]["card"]["zone"] is None
    (hinted,) = child.wait().events
    assert (hinted["zone"], hinted["step"], child.table["search"]["hints"]) == (5, 1, 4)


def test_a_weak_zone_comes_up_more_often_and_gets_more_time():
    deck = [GREENS[0] | {"handicap": 300}, GREENS[1]]
    assert 65 < Counter(Round("sprint", deck, seed).card for seed in range(100))[1] < 95
    assert Round("sprint", deck[:1]).limit == pytest.approx(2 * Round("sprint").limit, abs=100)


@pytest.mark.parametrize(("points", "greens"), [(600, range(21, 31)), (1800, range(7))])
def test_stronger_players_get_harder_cards(points, greens):
    ratings = {"search": {"points": points}}
    rounds = (Round("sprint", standard_deck()[::4], seed, ratings=ratings) for seed in range(30))
    assert sum(each.table["search"]["card"]["colour"] == "green" for each in rounds) in greens


@pytest.mark.parametrize("deck", [[], GREENS[:1] * 2])
def test_a_deck_needs_different_cards(deck):
    with pytest.raises(BadOptions, match="at least one card, and no id twice"):
        Round("sprint", deck)
