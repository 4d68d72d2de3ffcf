"""Time, pause, undo and senders, shown on Zoom-in!."""

import pytest

from games import replay, start
from rules import Action, Sender, Strength, errors
from rules import session as session_module
from rules.simulation import play_out
from tests.games.zoom_in.rules.table import Table, stacked


def test_time_never_goes_back():
    session = Table().turn(after=5).session
    with pytest.raises(errors.TooLate):
        session.apply(Action("miss", 4999, 0))


def test_a_late_tick_is_logged_at_the_deadline_so_that_held_actions_still_fit_after_it():
    session, events = Table().turn().session.tick(99_000)
    assert (session.log[-1], events[0]["at"]) == (Action("tick", 15_000), 15_000)
    assert session.apply(Action("turn", 15_001, 1))[0].next_deadline() == 30_001


def test_an_early_tick_does_nothing():
    session = Table().turn().session
    assert session.tick(14_999) == (session, ())
    with pytest.raises(errors.NotNow):
        session.apply(Action("tick", 14_999))


def test_an_action_first_lets_earlier_deadlines_pass():
    table = Table().turn().act("turn", 1, after=20)
    assert [event["type"] for event in table.events] == [
        "not_found",
        "turn_ended",
        "turn_began",
        "card_turned",
    ]


def test_a_pause_stops_clocks_bots_and_answers():
    table = Table().turn().act("pause", after=5).wait(1000)
    assert (table.left, table.session.view(0)["paused"], table.session.next_deadline()) == (10, True, None)
    assert table.session.next_bot_action({0: Strength.HARD}) is None
    for kind, seat in [("miss", 0), ("pause", None)]:
        with pytest.raises(errors.Paused):
            table.act(kind, seat)
    assert table.act("resume").session.next_deadline() == 1_015_000
    with pytest.raises(errors.NotNow):
        table.act("resume")


def test_a_pause_does_not_serve_a_lock_out():
    table = Table().turn().act("miss", 0).act("pause").act("resume", after=60)
    with pytest.raises(errors.LockedOut):
        table.find(0, "g1", after=0.9)


def test_a_pause_delays_a_bot_by_its_length():
    table = Table(base_seconds=60).turn()
    before = table.session.next_bot_action({0: Strength.HARD})
    after = table.act("pause").act("resume", after=7).session.next_bot_action({0: Strength.HARD})
    assert after.at == before.at + 7000


def test_undo_goes_back_to_just_before_the_last_verdict_and_pauses():
    table = Table().turn().find(0, "g1", after=2).find(0, "g2", after=3).run_out().act("undo", after=30)
    assert (table.scores, table.card, table.series, table.left) == ([1, 0], "g2", [], 10)
    assert table.session.paused
    assert table.session.view(None)["last_verdict"] == {"kind": "found", "seat": 0, "at": 2000}
    assert (table.act("undo").card, table.left) == ("g1", 13)
    with pytest.raises(errors.NotNow):
        table.act("undo")
    assert table.act("resume", after=9).session.next_deadline() == table.at + 13_000
    assert replay(table.session.record) == table.session


def test_undo_goes_back_to_a_moment_that_had_no_verdict():
    table = Table().turn().find(0, "g1", after=2).run_out().turn().act("miss", 1)
    for moment in ({"keep": 1, "now": 1999}, {"keep": 1, "now": 15_000}, {"keep": 9, "now": 3000}):
        with pytest.raises(errors.IllegalAction):
            table.act("undo", **moment)
    table.act("undo", keep=1, now=6000)
    assert (table.scores, table.card, table.series, table.left) == ([1, 0], "g2", [], 9)
    assert table.session.view(None)["last_verdict"]["at"] == 2000
    assert replay(table.session.record) == table.session


def test_undo_lifts_a_lock_out():
    table = Table().turn().act("miss", 0).act("undo").act("resume")
    assert table.find(0, "g1").scores == [1, 0]


def test_undo_reopens_a_finished_game():
    table = Table(target=1).turn().find(0, "g1").act("undo")
    assert (table.winners, table.card) == (None, "g1")


@pytest.mark.parametrize("kind", ["pause", "resume", "undo", "skip", "tick"])
def test_a_player_cannot_manage_the_table(kind):
    with pytest.raises(errors.NotAllowed):
        Table().turn().session.apply(Action(kind, 0, 0), Sender.PLAYER)


def test_only_the_host_may_turn_a_card_without_a_seat():
    session = Table().session
    assert session.apply(Action("turn", 0), Sender.HOST)[0].next_deadline() == 15_000
    with pytest.raises(errors.BadAction, match="needs a seat"):
        session.apply(Action("turn", 0), Sender.PLAYER)


def test_a_host_with_a_seat_pauses_as_the_host():
    session, _ = Table().session.apply(Action("pause", 0, 1), Sender.PLAYER | Sender.HOST)
    assert session.log == (Action("pause", 0),)


@pytest.mark.parametrize(
    "action",
    [
        Action("dance", 0, 0),
        Action(["miss"], 0, 0),
        *(Action("miss", at, 0) for at in [-1, 0.5, float("nan"), "0", None, True, 2**53]),
        *(Action("miss", 0, seat) for seat in [-1, 2, "0", True, None]),
        *(Action("found", 0, 0, data) for data in [{}, [], None, {"card": 1.0}, {"card": b"g1"}, {1: 2}]),
        Action("found", 0, 0, {"card": "g1", "points": 99}),
        Action("found", 0, 0, {"card": "\ud800"}),
        Action("found", 0, 0, {"card": [0] * 5000}),
        Action("miss", 0, 0, race="1"),
    ],
    ids=lambda action: ascii(action)[:60],
)
def test_a_malformed_action_is_refused(action):
    with pytest.raises(errors.BadAction):
        Table().turn().session.apply(action)


def test_a_session_keeps_its_own_copies():
    options, data = {"players": 1, "deck": stacked("g1")}, {"card": "g1"}
    session, _ = start("zoom-in", options, 0).apply(Action("turn", 0, 0))
    session, _ = session.apply(Action("found", 0, 0, data))
    options["deck"].clear()
    data.clear()
    assert replay(session.record) == session


@pytest.mark.parametrize("seed", [-1, 2**53, 1.5, "1", None, True])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(errors.BadOptions, match="seed"):
        start("zoom-in", {"players": 1, "deck": stacked("g1")}, seed)


def test_a_full_log_stops_the_game_while_its_record_can_still_be_read(monkeypatch):
    monkeypatch.setattr(session_module, "MAX_ACTIONS", 5)
    session = play_out(Table().session, [Strength.EASY] * 2)
    assert (len(session.log), session.outcome, session.next_deadline()) == (5, None, None)
    with pytest.raises(errors.GameOver, match="limit"):
        session.apply(Action("pause", session.at))
