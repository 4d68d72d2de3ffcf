from dataclasses import replace

import pytest

from tests.webapp.devices import GUEST_ADDRESS
from webapp.players import history, profiles, results
from webapp.players.results import Result, Section, Standing
from webapp.services import services

FINDS = Section("finds", "Finds", "1F50E")


def test_medians_are_by_day_and_colour_and_keep_searching_apart_from_remembering(
    ana, app, app_pack, pass_days
):
    greens = [card for card in app_pack.cards if card.colour == "green"][:4]
    board = services(app).library.add(replace(app_pack, cards=tuple(greens)))
    ana.begin("survival", pack=board)
    ana.find(4), ana.find(30), ana.find(9), ana.lose()
    pass_days(1)
    ana.begin("survival", pack=board)
    ana.find(1), ana.find(2)
    ana.act("hint", 0)
    ana.find(20)
    search, memory = (ana.progress["skills"][skill] for skill in ("search", "memory"))
    assert search["days"] == {"green": [["2030-03-01", 9000, 3]]}
    assert memory["days"] == {"green": [["2030-03-02", 1500, 2]]}
    assert (search["attempts"], search["success"], search["fastest"]) == (4, 0.75, {"green": 4000})
    assert (memory["attempts"], memory["median"], memory["fastest"]) == (3, 1500, {"green": 1000})


def test_a_card_found_with_hints_is_found(ana):
    ana.begin("untimed").finish(50)
    skill = ana.progress["skills"]["search"]
    assert (skill["attempts"], skill["found"], skill["success"]) == (8, 1, 0)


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
    assert ana.progress["boards"] == [] and ana.history("board") == [(ana.pack.name,)]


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
