"""A puzzle's round, as devices and a camera play it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards.grid import Box
from boards.pack import Place, Puzzle
from games.puzzle.rules.state import HINTS
from games.puzzle.web.hints import hint_box
from tests.games.puzzle.fixtures import DECOY, DOUBTFUL, SURE, UNPLACED
from tests.webapp.devices import GUEST_ADDRESS, Device
from tests.webapp.referee.scripted import EMPTY, Camera
from webapp.services import services

BARE, IN_KEY = {"x": 2, "y": 598}, {"x": 120, "y": 660}


@pytest.fixture
def pack_id(app, puzzle_pack):
    return services(app).library.add_page(puzzle_pack, "owner")


@pytest.fixture
def open_room(app, pack_id):
    def open_(seats=("Ana",), start=True):
        host = Device(app)
        body = {"pack": pack_id, "seats": list(seats), "start": start}
        host.code = host.http.post("/api/puzzles", json=body).json["code"]
        return host

    return open_


@pytest.fixture
def solo(open_room):
    host = open_room()
    host.act("turn", 0)
    return host


@pytest.fixture
def at(solved_puzzle):
    return lambda card: {axis: getattr(solved_puzzle.card(card).places[0], axis) for axis in "xy"}


def left(device):
    return [target["id"] for target in device.table["targets"] if not target["done"]]


def test_every_target_is_found_once_in_any_order_and_help_adds_time(solo, at, pass_time):
    assert left(solo) == list(SURE) and solo.snapshot["extra"]["unsettled"] == [DOUBTFUL, UNPLACED]
    solo.act("hint", 0, {"card": 1})
    solo.act("reveal", None, {"card": 2})
    for card in (4, 1, 3):
        pass_time(5)
        assert solo.act("point", 0, at(card)).json["events"][0]["card"] == card
    table = solo.table
    assert solo.snapshot["view"]["outcome"] == {"winners": [0], "scores": [3]}
    assert (table["ended"] - table["began"], table["penalty_ms"]) == (15_000, 70_000)


def test_a_place_is_sent_only_once_its_target_is_done(solo, at):
    assert solo.snapshot["extra"]["places"] == solo.snapshot["extra"]["hints"] == {}
    solo.act("point", 0, at(3))
    assert list(solo.snapshot["extra"]["places"]) == ["3"]
    solo.command("stop")
    assert len(solo.snapshot["extra"]["places"]) == len(SURE)


def test_only_a_point_on_nothing_in_the_scene_is_a_miss(solo, at):
    solo.act("point", 0, at(1))
    for excused in (IN_KEY, at(1), at(UNPLACED), {"x": DECOY.x, "y": DECOY.y}):
        assert solo.act("point", 0, excused).json["code"] == "no-answer"
    assert solo.table["seats"][0]["misses"] == 0
    solo.act("point", 0, BARE)
    assert solo.table["seats"][0]["misses"] == 1
    assert solo.act("point", 0, at(2)).json["code"] == "locked-out"


def test_before_the_start_a_right_and_a_wrong_point_get_the_same_answer(open_room, at):
    host = open_room()
    assert host.act("point", 0, at(1)).json == host.act("point", 0, BARE).json


def test_rivals_share_the_targets_and_whoever_finds_most_wins(app, open_room, at):
    host = open_room(start=False)
    guest = Device(app, GUEST_ADDRESS).join(host, "Bo")
    host.command("start")
    host.act("turn")
    host.act("point", 0, at(1))
    assert not guest.act("point", 1, at(1)).json["accepted"]
    assert guest.act("reveal", 1, {"card": 2}).status_code != 200
    for card in (2, 3, 4):
        guest.act("point", 1, at(card))
    assert host.snapshot["view"]["outcome"] == {"winners": [1], "scores": [1, 3]}


def test_a_shared_screen_asks_who_pointed_only_if_it_was_right(open_room, at):
    host = open_room(["Ana", "Bo"])
    host.act("turn")
    assert host.act("hold", 0, {"kind": "point", "data": BARE}).json["code"] == "nobodys"
    host.act("hold", 0, {"kind": "point", "data": at(2)})
    host.act("name", 1)
    assert [(seat["found"], seat["misses"]) for seat in host.table["seats"]] == [(0, 0), (1, 0)]


@pytest.mark.parametrize("paused", [False, True])
def test_corrections_reach_the_round_under_way_and_its_finds_stay(solo, pack_id, at, paused):
    def edit(**change):
        assert solo.http.post(f"/api/library/{pack_id}/edit", json=change).status_code == 200

    solo.act("point", 0, at(1))
    if paused:
        solo.act("pause")
    edit(action="move", card=UNPLACED, **at(UNPLACED))
    edit(action="drop", card=2)
    solo.act("resume")
    assert left(solo) == [3, 4, UNPLACED] and solo.table["seats"][0]["found"] == 1
    assert solo.act("point", 0, at(UNPLACED)).json["events"][0]["card"] == UNPLACED


def test_every_target_has_a_picture_even_with_no_place(solo):
    for card in solo.snapshot["extra"]["cards"].values():
        assert solo.http.get(card["url"]).mimetype.startswith("image/")


def test_a_finger_under_the_camera_plays_a_whole_round(open_room, at, pass_time, monkeypatch):
    host = open_room()
    camera = Camera(host, pass_time, monkeypatch)
    camera.see(EMPTY, 5.5)
    assert host.table["phase"] == "search"
    assert camera.hold(tuple(IN_KEY.values())) is None
    for card in (3, 1, 4, 2):
        assert camera.hold(tuple(at(card).values()))["card"] == card
    assert host.snapshot["phase"] == "over" and host.table["seats"][0]["misses"] == 0


def test_a_board_with_no_key_is_refused(app):
    reply = Device(app).http.post("/api/puzzles", json={"pack": services(app).library.entries()[0].id})
    assert reply.status_code == 400 and "no key" in reply.json["error"]


@given(st.integers(120, 880), st.integers(170, 580), st.integers(0, 99))
def test_hints_shrink_towards_the_target_and_never_light_the_key(x, y, secret):
    scene, inset = Box(100, 0, 900, 600), Box(100, 0, 400, 140)
    puzzle, place = Puzzle(scene, {1: inset}), Place.from_box(x - 20, y - 20, x + 20, y + 20)
    boxes = [hint_box(puzzle, place, step, secret) for step in range(1, HINTS + 1)]
    for box in boxes:
        assert scene.left <= box.left <= x <= box.right <= scene.right
        assert scene.top <= box.top <= y <= box.bottom <= scene.bottom
        assert box.left >= inset.right or box.top >= inset.bottom
    areas = [(box.right - box.left) * (box.bottom - box.top) for box in boxes]
    assert areas == sorted(areas, reverse=True)
