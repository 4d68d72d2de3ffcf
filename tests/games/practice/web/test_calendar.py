"""The modes that depend on the date: the daily board, and learning."""

from dataclasses import replace
from datetime import date

import pytest

from games.practice.web import daily
from tests.webapp.devices import GUEST_ADDRESS
from webapp.packs.routes import pack_field
from webapp.services import services


def board_names(app):
    return [entry.name for entry in services(app).library.entries()]


def test_everybody_gets_the_same_daily_cards_and_tomorrow_brings_others(ana, pass_days, daily_boards_made):
    ana.begin("survival").find()
    today = ana.begin("daily").finish()
    assert len(today) == 10 and ana.another(GUEST_ADDRESS).begin("daily").finish() == today
    pass_days(1)
    assert ana.begin("daily").finish() != today
    (first_seed, first_theme), (second_seed, second_theme) = daily_boards_made
    assert (first_seed, second_seed) == (20300301, 20300302) and first_theme != second_theme


def test_the_daily_cards_do_not_depend_on_what_was_measured_from_pixels(app_pack):
    day = date(2030, 3, 1)
    chosen = [card.name for card in daily.cards_of(app_pack, day)]
    spare = next(card for card in app_pack.cards if card.name not in chosen)
    others = [card for card in reversed(app_pack.cards) if card is not spare]
    regraded = tuple(replace(card, id=n, colour="blue", yellow_kind=None) for n, card in enumerate(others, 1))
    assert [card.name for card in daily.cards_of(replace(app_pack, cards=regraded), day)] == chosen


def test_a_date_that_is_set_back_loses_no_lesson(ana, pass_days):
    first = ana.begin("learn").finish()
    pass_days(-400)
    ana.begin("learn").finish()
    pass_days(800)
    assert set(ana.begin("learn").finish()) >= set(first)


def test_only_the_first_try_at_a_daily_board_counts_as_new(ana, daily_boards_made):
    ana.begin("daily").finish(3)
    assert ana.report["result"] == {
        "kind": "New cards",
        "value": 30_000,
        "unit": "ms",
        "best_before": None,
        "is_best": False,
    }
    ana.begin("daily").finish(2)
    ana.begin("daily").finish(1)
    assert ana.report["result"]["is_best"] and ana.report["result"]["best_before"] == 20_000
    assert ana.bests("daily") == {"New cards": 30_000, "Known cards": 10_000}


def test_the_daily_board_is_never_the_default_and_is_made_again_if_deleted(ana, app, daily_boards_made):
    usual = pack_field(services(app)).default
    board = ana.open("daily").snapshot["settings"]["pack"]
    assert pack_field(services(app)).default == usual != board
    services(app).library.delete(board)
    assert ana.begin("daily").find() and len(daily_boards_made) == 2


def test_old_daily_boards_go_unless_somebody_has_taken_to_them(ana, app, pass_days, daily_boards_made):
    boards = []
    for _ in range(3):
        ana.begin("daily").find()
        boards.append(ana.snapshot["settings"]["pack"])
        pass_days(1)
    ana.begin("learn", pack=boards[1]).find()
    services(app).library.rename(boards[2], "Our favourite")
    pass_days(7)
    ana.open("daily")
    kept = {"Daily board 2030-03-02", "Our favourite", "Daily board 2030-03-11", ana.pack.name}
    assert set(board_names(app)) == kept


def test_a_forgotten_card_comes_back_tomorrow_and_a_known_one_later(ana, pass_days):
    forgotten = ana.begin("learn").lose()
    first = ana.finish()
    assert forgotten in first and len(first) == 6
    assert ana.board["learning"] == {"cards": 24, "begun": 6, "due": 0, "next_in_days": 1}
    pass_days(0.6)
    second = ana.begin("learn").finish()
    assert second[0] == forgotten and set(second) & set(first) == {forgotten}
    pass_days(1)
    assert set(ana.begin("learn").finish()) >= set(first) - {forgotten}


def test_the_gaps_grow_and_a_board_with_nothing_due_can_still_be_practised(ana, app, app_pack, pass_days):
    board = services(app).library.add(replace(app_pack, cards=app_pack.cards[:2]))
    gaps = []
    for _ in range(3):
        ana.begin("learn", pack=board).finish()
        gaps.append(ana.board["learning"]["next_in_days"])
        pass_days(gaps[-1] - 1)
        assert ana.board["learning"]["due"] == 0
        pass_days(1)
    assert 1 < gaps[0] < gaps[1] < gaps[2]
    assert len(ana.begin("learn", pack=board).finish()) == len(ana.begin("learn", pack=board).finish()) == 2


@pytest.mark.parametrize("mode", ["daily", "round"])
def test_a_card_that_was_only_seen_spends_the_first_try(ana, daily_boards_made, monkeypatch, mode):
    board = ana.open("daily").snapshot["settings"]["pack"]
    card = ana.begin(mode, pack=board).card["id"]
    ana.command("stop")
    monkeypatch.setattr(daily, "cards_of", lambda pack, day: [pack.card(card)])
    ana.begin("daily").finish()
    assert ana.report["result"]["kind"] == "Known cards"


def test_a_daily_board_keeps_its_name_in_the_history(ana, app, pass_days, daily_boards_made):
    ana.begin("daily").find()
    pass_days(8)
    ana.open("daily")
    assert "Daily board 2030-03-01" not in board_names(app)
    assert ana.history("board") == [("Daily board 2030-03-01",)]


def test_the_time_of_day_does_not_change_a_schedule(ana, app, app_pack, pass_days):
    def gaps(minutes_later):
        board = services(app).library.add(replace(app_pack, cards=app_pack.cards[:1]))
        ana.begin("learn", pack=board).lose(), ana.finish()
        for _ in range(4):
            pass_days(ana.board["learning"]["next_in_days"] + minutes_later / 1440)
            ana.begin("learn", pack=board).finish(5)
            yield ana.board["learning"]["next_in_days"]

    early = list(gaps(-5))
    assert early == list(gaps(5)) and early[-1] > 7


def test_the_daily_tile_knows_the_first_result_of_today(ana, pass_days, daily_boards_made):
    def status():
        return tuple(ana.http.get(f"{ana.url}/daily").json[key] for key in ("begun", "ms"))

    ana.begin("sprint").find()
    assert status() == (False, None)
    ana.begin("daily").find(3)
    assert status() == (True, None)
    ana.finish(3), ana.begin("daily").finish(1)
    assert status() == (True, 30_000)
    pass_days(1)
    assert status() == (False, None)
