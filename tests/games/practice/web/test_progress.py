from dataclasses import replace

import pytest

from benchmarks.practice.history import invent_history
from games.practice.web.searches import first_searches
from tests.webapp.devices import GUEST_ADDRESS, place_of
from webapp.players import history, profiles, results
from webapp.players.results import Result, Section, Standing
from webapp.services import services

FINDS = Section("finds", "Finds", "1F50E")


def test_searching_is_kept_apart_from_remembering(ana, app, app_pack):
    board = services(app).library.add(replace(app_pack, cards=app_pack.cards[:4]))
    for seconds in (9, 2):
        ana.begin("survival", pack=board)
        for _ in range(4):
            ana.find(seconds)
    search, memory = (ana.progress["skills"][skill] for skill in ("search", "memory"))
    assert [(each["attempts"], each["typical_ms"]) for each in (search, memory)] == [(4, 9000), (4, 2000)]
    assert set(search["fastest"].values()) == {9000} and ana.report["known"] == 4
    assert ana.progress["trend"]["sentence"].startswith("It is too early to tell")


def test_a_player_who_gets_faster_is_told_so_everywhere(ana, app, pass_days):
    for seconds in (4, 4, 4, 2, 2, 2):
        ana.begin("survival")
        for _ in range(8):
            ana.find(seconds)
        ana.command("stop")
        pass_days(10)
    trend, summary = ana.progress["trend"], history.summary(services(app), 1)
    assert trend["sentence"] == summary.sentence == ana.report["progress"]
    assert summary.label == f"Faster by about {summary.change:.0%}" and 0.4 < summary.change < 0.6
    assert summary.rounds == 6 and summary.typical_ms == pytest.approx(2000, rel=0.1)
    assert ana.http.get(f"{ana.url}/progress?days=30").json["trend"]["verdict"] == "early"


def test_a_history_from_an_earlier_release_gets_the_new_figures(ana, app, app_pack):
    shared = services(app)
    ana.http.post("/api/profiles", json={"name": "Veteran"})
    invent_history(shared.db, 1, shared.library.default(), app_pack.cards, attempts=5000, days=50, seed=0)
    trend = ana.progress["trend"]
    assert trend["verdict"] == "faster" and trend["grid"]["numbers"] == list(app_pack.grid.numbers)


def test_a_card_that_waits_in_the_series_is_one_search(ana, app, pass_time):
    ana.begin("round")
    while ana.card["yellow"]:
        ana.find(0)
    card = ana.card
    pass_time(ana.table["clock"]["total"] / 1000)
    ana.act("turn", 0), ana.act("point", 0, place_of(ana.pack, card))
    assert len(first_searches(services(app), 1)) == len(set(ana.history("card"))) < len(ana.rows())


def test_a_card_with_copies_is_left_out_of_the_trend(ana, app, app_pack):
    first, second = app_pack.cards[:2]
    cards = replace(first, places=first.places + second.places), app_pack.cards[2]
    ana.begin("survival", pack=services(app).library.add(replace(app_pack, cards=cards)))
    ana.lose(), ana.lose()
    assert len(ana.rows()) == 2 and len(first_searches(services(app), 1)) == 1


def test_a_card_found_with_hints_is_found(ana):
    ana.begin("untimed").finish(50)
    skill = ana.progress["skills"]["search"]
    assert (skill["attempts"], skill["found"], skill["typical_ms"]) == (8, 1, None)


def test_a_streak_lasts_until_a_whole_day_is_missed(ana, pass_days):
    streaks = []
    for plays in (True, True, False, False, True):
        if plays:
            ana.begin("sprint").find()
        streaks.append(ana.progress["streak"])
        pass_days(1)
    assert streaks == [1, 2, 2, 0, 1]


def test_history_outlives_its_board(ana, app):
    ana.begin("sprint").find()
    board = ana.snapshot["settings"]["pack"]
    services(app).library.delete(board)
    assert ana.progress["trend"]["typical_ms"] == 2000 and ana.history("board") == [(ana.pack.name,)]


@pytest.fixture
def other_game(app):
    """As another part of the app would: it records every find, for whichever seat."""

    def hear(room, step):
        for event in step.events:
            if event["type"] == "found":
                results.record_in_room(room, step, event["seat"], Result("finds", "Any", event["took_ms"]))

    results.add_section(services(app), FINDS)
    services(app).rooms.listen(hear)


def test_another_game_gets_a_section_and_undo_reaches_it(ana, other_game):
    ana.http.post("/api/profiles", json={"name": "Ana"})
    ana.host(["ana", "Bo"], start=True, opening=False).act("turn", 0)
    ana.find(3), ana.find(2), ana.find(1)
    ana.act("undo")
    (section,) = ana.progress["sections"]
    assert section["rows"] == [
        {"kind": "Any", "best": 2000, "median": 2500, "recent": 2500, "tries": 2, "right": 2}
    ]


def test_a_stranger_at_a_table_is_not_recorded(ana, app, other_game):
    ana.http.post("/api/profiles", json={"name": "Ana"})
    ana.host(["Bo", "Ana"], start=True, opening=False).act("turn", 0)
    ana.find()
    guest = ana.another(GUEST_ADDRESS).join(ana.host([], opening=False), "Cy")
    ana.command("join", name="Di"), ana.command("start"), guest.act("turn", 0)
    guest.find()
    assert not services(app).db.read("SELECT * FROM results")


def test_standings_count_failed_tries_and_know_which_way_is_better(app):
    shared = services(app)
    results.add_section(shared, replace(FINDS, lower_is_better=False))
    assert results.standings(shared, "device", "finds") == {}
    profile = profiles.create(shared.db, "device", "Ana").id
    for value in (None, *range(1, 14)):
        results.record(shared.db, profile, Result("finds", "Tall", value))
    results.record(shared.db, profile, Result("finds", "Hard", None))
    assert results.standings(shared, "device", "finds") == {
        "Hard": Standing(None, None, None, 1, 0),
        "Tall": Standing(13, 7, 8.5, 14, 13),
    }


def test_another_game_adds_searches_to_a_history_and_undo_reaches_them(ana, app):
    shared = services(app)
    pupil, gone = profiles.create(shared.db, "tablet", "Bo").id, 99

    def hear(room, step):
        for event in step.events:
            if event["type"] == "found":
                facts = ana.pack.card(event["card"]), True, event["took_ms"], 30_000
                history.record(
                    room, step, "everyone", [history.Search(each, *facts) for each in (gone, pupil)]
                )

    shared.rooms.listen(hear)
    ana.host(["Ana", "Bo"], start=True, opening=False).act("turn", 0)
    ana.find(3), ana.find(3), ana.find(1)
    ana.act("undo")
    assert list(map(tuple, shared.db.read("SELECT profile, mode, ms FROM attempts"))) == 2 * [
        (pupil, "everyone", 3000)
    ]
    assert history.summary(shared, pupil).rounds == 1
    assert list(history.times_seen(shared, [pupil, gone], shared.library.default()).values()) == [1, 1]
