import json
import math
from dataclasses import replace

import pytest

from boards.pack import Place
from games.practice.web.modes import OFFERS
from games.practice.web.searches import first_searches
from games.zoom_in.web.game import circle_around
from tests.vision.camera import table as filmed
from tests.webapp.devices import GUEST_ADDRESS, NOWHERE, place_of
from tests.webapp.referee.test_camera import EMPTY, Camera
from webapp.services import services

FACTS = ("card", "found", "seconds", "misses", "hints")


def holds(outer, inner):
    apart = math.dist((outer["x"], outer["y"]), (inner["x"], inner["y"]))
    return apart > 0 and apart + inner["radius"] <= outer["radius"]


def test_every_attempt_is_kept_with_its_card_time_misses_and_hints(ana):
    ana.begin("sprint").miss()
    ana.act("hint", 0)
    first, second = ana.find(3.25), ana.lose(4)
    assert ana.history(*FACTS) == [(str(first), "1", "3.25", "1", "1"), (str(second), "0", "4.0", "0", "0")]


def test_hints_go_from_the_zone_to_shrinking_circles_and_give_no_more_away(ana, app_pack):
    card = app_pack.card(ana.begin("sprint").card["id"])
    extras = []
    for _ in range(3):
        assert str(card.places[0].x) not in json.dumps(ana.snapshot)
        ana.act("hint", 0)
        extras.append(ana.snapshot["extra"])
    assert "circle" not in extras[0] and ana.card["zone"] == card.zone
    assert holds(extras[1]["circle"], extras[2]["circle"])
    assert holds(extras[2]["circle"], circle_around(card.places[0]))


@pytest.mark.parametrize("how", ["time", "wrong", "gave-up"])
def test_a_miss_always_ends_by_showing_the_place(ana, app_pack, pass_time, how):
    card = app_pack.card(ana.begin("survival").card["id"])
    if how == "time":
        pass_time(45)
    elif how == "gave-up":
        ana.act("give_up", 0)
    while ana.table["phase"] == "search":
        ana.miss()
        pass_time(1)
    rings = [circle_around(place) for place in card.places]
    assert (ana.table["done"][0]["end"], ana.snapshot["extra"]["places"]) == (how, rings)
    ana.command("stop")
    assert [(each["id"], each["places"]) for each in ana.snapshot["extra"]["missed"]] == [(card.id, rings)]


def test_a_zone_drill_takes_any_point_of_the_right_zone(ana, app_pack):
    boxes = app_pack.grid.boxes(app_pack.width, app_pack.height)
    ana.begin("zones")
    for offset in (0, 1):
        left, top, *_ = boxes[(app_pack.card(ana.card["id"]).zone - 1 + offset) % len(boxes) + 1]
        ana.act("point", 0, {"x": left + 2, "y": top + 2})
        ana.act("next", 0)
    ana.act("point", 0, NOWHERE)
    assert ana.history("skill", "found") == [("zones", "1"), ("zones", "0"), ("zones", "0")]


def test_a_zone_drill_takes_the_picture_where_it_crosses_into_another_zone(ana, app, app_pack):
    line = app_pack.grid.boxes(app_pack.width, app_pack.height)[1][2]
    card = replace(app_pack.cards[0], zone=1, places=(Place.from_box(line - 60, 20, line + 30, 80),))
    ana.begin("zones", pack=services(app).library.add(replace(app_pack, cards=(card,))))
    ana.act("point", 0, {"x": line + 20, "y": 50})
    assert ana.history("found") == [("1",)]


def test_the_card_that_a_sprint_cuts_off_is_seen_but_not_lost(ana, pass_time):
    ana.begin("sprint")
    while ana.table["card_clock"]["ends"] < ana.table["clock"]["ends"]:
        ana.find(ana.table["card_clock"]["total"] / 1000 - 0.1)
    last = ana.card["id"]
    pass_time(60)
    assert ana.table["done"][-1]["end"] == "round-over" and set(ana.history("found")) == {("1",)}
    assert [each.found for each in first_searches(services(ana.app), 1)] == [True] * len(ana.rows()) + [False]
    deck = ana.open("sprint", pack=ana.snapshot["settings"]["pack"]).room.session.state.deck
    assert next(card.known for card in deck if card.id == last)


def test_a_card_that_is_won_later_is_not_ringed(ana):
    ana.begin("learn").lose()
    ana.finish()
    assert ana.snapshot["extra"]["missed"] == []


def test_a_child_who_needs_more_help_waits_no_longer_for_it(ana, pass_time):
    ana.begin("untimed")
    for _ in range(6):
        for hints in (1, 2, 3):
            pass_time(15)
            assert ana.table["search"]["hints"] == hints
        ana.find()


def test_a_player_cannot_give_their_own_verdict(ana):
    assert ana.begin("sprint").act("found", 0, {"card": ana.card["id"]}).status_code == 403


def test_undo_takes_back_the_attempt_its_rating_and_the_best(ana, app):
    ana.begin("survival").find()
    ana.lose(), ana.lose()
    cards = "SELECT * FROM card_ratings WHERE count > 0"
    before = ana.progress, list(map(tuple, services(app).db.read(cards)))
    ana.lose()
    assert ana.bests("survival")
    ana.act("undo")
    assert (ana.progress, list(map(tuple, services(app).db.read(cards)))) == before
    ana.act("undo")
    assert len(ana.rows()) == 2


def test_the_next_round_starts_from_the_ratings_that_the_last_one_left(ana):
    first = ana.begin("survival").find()
    assert ana.ratings["search"].points == 1000 + int(ana.rows()[0]["rating_change"]) > 1000
    in_play, seen = ana.room.session.state.ratings[0], ana.card["id"]
    state = ana.open("sprint", pack=ana.snapshot["settings"]["pack"]).room.session.state
    assert state.ratings[0] == in_play
    assert {card.id for card in state.deck if card.known} == {first, seen}


def test_a_child_who_takes_minutes_wins_the_card_but_is_not_moved_on_to_harder_ones(ana):
    ana.begin("untimed").pass_time(200)
    ana.find()
    assert ana.history("found") == [("1",)]
    assert ana.ratings["search"].points == ana.room.session.state.ratings[0].points < 1000


def test_a_slow_zone_comes_up_more_often_on_the_next_board(ana, app_pack):
    ana.begin("survival")
    for _ in app_pack.cards:
        ana.find(6 if app_pack.card(ana.card["id"]).zone == 2 else 1)
    handicaps = {card.zone: card.handicap for card in ana.open("sprint").room.session.state.deck}
    assert handicaps.pop(2) > 100 and max(handicaps.values()) < 0


def test_a_solo_round_by_the_real_rules_is_recorded_with_its_series(ana, pass_time):
    ana.host([None], start=True).act("turn", 0)
    while ana.card["yellow"]:
        ana.find(0)
    card = ana.card
    ana.miss()
    ana.act("hint", 0)
    pass_time(ana.table["clock"]["total"] / 1000)
    lasted = float(ana.rows()[-1]["seconds"])
    ana.act("turn", 0)
    while ana.card["yellow"]:
        ana.find(0)
    pass_time(2)
    ana.act("point", 0, place_of(ana.pack, card))
    assert [row[1:] for row in ana.history(*FACTS, "skill", "mode") if row[0] == str(card["id"])] == [
        ("0", str(lasted), "1", "1", "search", "round"),
        ("1", str(lasted + 2), "0", "1", "search", "round"),
    ]
    ana.command("stop")
    assert card["id"] not in [each["id"] for each in ana.snapshot["extra"]["missed"]]


def test_a_timed_round_has_closer_hints_once_the_zone_is_shown(ana, app_pack):
    card = ana.begin("round").card["id"]
    url, guest = f"/api/practice/{ana.code}/closer", ana.another(GUEST_ADDRESS)
    assert ana.http.post(url, json={"card": card}).status_code == 409
    ana.act("hint", 0)
    assert guest.http.post(url, json={"card": card}).status_code == 403
    wide, narrow, again = (ana.http.post(url, json={"card": card}).json for _ in range(3))
    assert holds(wide, narrow) and again == narrow
    ana.find()
    assert ana.history("hints") == [("3",)]


def test_only_a_round_by_the_real_rules_can_be_a_best(ana):
    ana.host([None], start=True, seconds=60).finish(0.5)
    assert ana.rows() and ana.bests("round") == {}
    ana.open("round").finish(0.5)
    assert list(ana.bests("round").values()) == [ana.table["turn"]]


def test_a_game_with_rivals_is_not_recorded(ana):
    ana.http.post("/api/profiles", json={"name": "Ana"})
    ana.host(["Ana", "Bo"], start=True, opening=False).act("turn", 0)
    ana.find()
    assert ana.rows() == []


@pytest.mark.parametrize("mode", OFFERS)
def test_every_mode_is_played_by_webcam(ana, pass_time, monkeypatch, daily_boards_made, mode):
    camera = Camera(ana.open(mode), pass_time, monkeypatch)
    while ana.table["phase"] == "ready":
        camera.see(EMPTY, 1)
    card = ana.card["id"]
    assert camera.hold(filmed.centre_of(card))["verdict"] == "right"
    assert ana.history("card", "found", "mode") == [(str(card), "1", mode)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [({"mode": "chess"}, "Mode must be one of"), ({"mode": "sprint", "pack": []}, "Board must be one of")],
)
def test_a_bad_request_is_told_why(ana, body, cause):
    reply = ana.http.post("/api/practice", json=body)
    assert reply.status_code == 400 and cause in reply.json["error"]


@pytest.mark.parametrize(
    ("mode", "counts"), [("survival", True), ("sprint", True), ("daily", False), ("round", False)]
)
def test_a_stopped_round_keeps_its_points_but_sets_no_best_time(ana, daily_boards_made, mode, counts):
    ana.begin(mode).find()
    for _ in range(2):
        ana.command("stop")
    assert [float(row["value"]) for row in ana.rows("results")] == ([ana.table["score"]] if counts else [])
    assert (bool(ana.report["result"]), ana.report["unfinished"]) == (counts, not counts)
