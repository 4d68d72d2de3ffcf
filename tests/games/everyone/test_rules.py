import pytest

from games import start
from games.everyone.rules.view import leading_seats
from rules import Action, BadOptions, IllegalAction, Sender

DECK = [{"id": card, "colour": "green", "zone": 1} for card in range(1, 9)]
OPENS = 3000


def searching(players=3, absent=(), **options):
    session = start("everyone-finds", {"players": players, "deck": DECK, "base_seconds": 10} | options, 1)
    return session.apply(Action("turn", 0, data={"absent": absent}))[0].tick(OPENS)[0]


def play(session, *moves):
    for kind, seat, ms in moves:
        session, _ = session.apply(Action(kind, OPENS + ms, seat))
    return session


def refusal(session, kind, seat, ms, by=Sender.ANYONE, **details):
    with pytest.raises(IllegalAction) as caught:
        session.apply(Action(kind, OPENS + ms, seat, **details), by)
    return caught.value.code


def test_every_find_scores_and_a_quicker_one_scores_more():
    session = play(searching(), ("found", 2, 1000), ("found", 0, 5000))
    assert session.state.phase == "search"
    session = play(session, ("found", 1, 9999))
    assert (session.state.scores, session.state.phase) == ((750, 500, 950), "reveal")


def test_a_card_is_found_once_and_not_on_the_deadline_or_in_the_count_in():
    session = play(searching(), ("found", 0, 100))
    assert refusal(session, "found", 0, 200) == "not-your-turn"
    assert refusal(session, "found", 1, 10_000) == "too-late"
    session = play(session, ("turn", None, 11_000))
    assert refusal(session, "found", 1, 13_999) == "too-late"
    assert refusal(session, "found", 1, 14_000, race=1) == "too-late"


def test_a_longer_own_time_keeps_the_card_open_for_that_player_only():
    session = searching(base_seconds=[10, 10, 40])
    assert [session.view(seat)["table"]["clock"]["total"] for seat in (0, 2, None)] == [
        10_000,
        40_000,
        10_000,
    ]
    session = play(session, ("found", 0, 5000)).tick(OPENS + 10_000)[0]
    assert session.view(None)["table"]["clock"]["total"] == 40_000
    assert refusal(session, "found", 1, 10_001) == "not-your-turn"
    assert play(session, ("found", 2, 20_000)).state.scores == (750, 0, 750)


def test_a_wrong_point_locks_out_only_its_player_for_longer_each_time_until_the_next_card():
    session = play(searching(), ("miss", 0, 0), ("found", 1, 1), ("miss", 0, 1000), ("miss", 0, 3000))
    assert refusal(session, "found", 0, 6999) == refusal(session, "miss", 0, 6999) == "locked-out"
    session = play(session, ("reveal", None, 3100), ("turn", None, 3200), ("miss", 0, 6200))
    assert session.state.race.locked_until(0) == OPENS + 7200


def test_an_absent_seat_is_not_waited_for_and_plays_the_next_card():
    session = searching(absent=[1])
    assert refusal(session, "found", 1, 0) == "not-your-turn"
    session = play(session, ("found", 0, 10), ("found", 2, 20))
    assert [session.view(None)["table"][key] for key in ("phase", "found", "searchers")] == ["reveal", 2, 2]
    assert refusal(session, "turn", None, 30, data={"absent": [0, 1, 2]}) == "not-now"
    assert play(session, ("turn", None, 30), ("found", 1, 3030)).state.scores[1] == 1000


@pytest.mark.parametrize("kind", ["turn", "reveal", "found"])
def test_a_player_can_neither_run_the_round_nor_judge_themselves(kind):
    assert refusal(searching(), kind, 0, 0, Sender.PLAYER) == "not-allowed"


def test_the_game_ends_with_its_last_card():
    session = play(searching(cards=1), ("found", 1, 0)).tick(OPENS + 10_000)[0]
    assert session.outcome.to_json() == {"winners": [1], "scores": [0, 1000, 0]}


def test_cards_that_fewest_have_seen_come_first_and_yellow_ones_never():
    deck = [*DECK, {"id": 9, "colour": "yellow", "zone": 1}]
    cards = searching(deck=deck, seen=[3, 0, 3, 1, 3, 0, 3, 3, 0], cards=3).state.cards
    assert ({cards[0].id, cards[1].id}, cards[2].id) == ({2, 6}, 4)
    with pytest.raises(BadOptions, match="no card that scores"):
        searching(deck=deck[-1:])


@pytest.mark.parametrize("players", range(2, 31))
def test_the_leaders_never_show_who_is_last(players):
    leaders = leading_seats([500 + seat for seat in range(players)], players)
    assert leaders[0] == players - 1
    assert len(leaders) == min(5, players // 2)


def test_a_view_has_no_other_players_figures():
    one = play(searching(4), ("found", 0, 100), ("miss", 1, 200), ("found", 2, 300))
    other = play(searching(4), ("found", 2, 50), ("miss", 0, 100), ("found", 1, 300))
    assert one.view(None) == other.view(None) and one.view(3) == other.view(3)
