"""The table's word is taken, and changes no more than it must."""

import pytest

from boards.referee.cards import CardReader
from games import replay
from tests.vision.camera import table
from tests.webapp.devices import GUEST_ADDRESS, Device, place_of
from tests.webapp.referee.scripted import EMPTY, NO_BOARD, Camera
from webapp.referee.camera_sessions import CameraSessions
from webapp.services import services


def until_time_is_up(camera):
    camera.see(EMPTY, camera.left + 1)
    assert camera.host.table["phase"] == "ready"


@pytest.mark.parametrize("sure", [False, True])
@pytest.mark.parametrize("wait", [0.1, 6], ids=["between turns", "in the next turn"])
def test_right_counts_after_time_is_up_with_the_clock_as_it_stood(refereed, sure, wait):
    camera = refereed(("Ann", "Ben"))
    card, left = camera.card, camera.left
    camera.hold(table.far_from(card), sure=sure)
    until_time_is_up(camera)
    assert camera.see(EMPTY, wait)["call"]["open"]
    assert camera.overrule(0, card).json["call"]["verdict"] == "right"
    assert (camera.tally("found"), camera.tally("misses"), camera.paused) == ([1, 0], [0, 0], False)
    assert camera.host.table["searchers"] == [0]
    assert camera.left == pytest.approx(left - 0.8)
    session = camera.host.room.session
    assert replay(session.record) == session


def test_right_after_time_is_up_in_practice_takes_back_the_failed_attempt(app, pass_time, monkeypatch):
    host = Device(app)
    host.code = host.http.post("/api/practice", json={"mode": "survival"}).json["code"]
    camera = Camera(host, pass_time, monkeypatch)
    while host.table["phase"] == "ready":
        camera.see(EMPTY)
    card = host.table["answerable"][0]
    camera.hold(table.far_from(card), sure=False)
    while not host.table["done"]:
        camera.see(EMPTY, 1)
    camera.overrule(0, card)
    assert [attempt["end"] for attempt in host.table["done"]] == ["found"]
    with services(app).db.write() as sql:
        assert [row[0] for row in sql.execute("SELECT found FROM attempts")] == [1]


@pytest.mark.parametrize(
    ("where", "sure", "seat"),
    [
        (table.centre_of, True, 0),
        (table.far_from, True, 0),
        (table.far_from, False, 0),
        (table.far_from, False, None),
    ],
)
def test_a_word_that_wins_and_takes_back_nothing_gives_no_turn_again(refereed, where, sure, seat):
    camera = refereed(("Ann", "Ben"))
    call = camera.hold(where(camera.card), sure=sure)
    until_time_is_up(camera)
    before = camera.host.room.session.state
    assert camera.overrule(seat, call["card"]).status_code == 200
    assert (camera.host.room.session.state, camera.paused) == (before, False)


def test_wrong_after_a_doubt_is_a_miss_and_wins_no_time(refereed):
    camera = refereed()
    camera.hold(table.far_from(camera.card), sure=False)
    camera.see(EMPTY, 3)
    left = camera.left
    camera.overrule(0)
    assert (camera.tally("misses"), camera.left) == ([1], left)


def test_the_table_can_change_its_mind_and_the_camera_is_still_quoted(refereed):
    camera = refereed(("Ann", "Ben"), mode="speed-race")
    card = camera.card
    assert camera.hold(table.far_from(card), sure=False)["overruled"] is None
    for seat, ruled, verdict, found, misses in [
        (0, card, "right", [1, 0], [0, 0]),
        (None, None, "nobody", [0, 0], [0, 0]),
        (0, None, "wrong", [0, 0], [1, 0]),
        (1, card, "right", [0, 1], [0, 0]),
    ]:
        camera.see(EMPTY, 0.3)
        call = camera.overrule(seat, ruled).json["call"]
        assert (call["verdict"], call["overruled"]) == (verdict, "unsure")
        assert (camera.tally("found"), camera.tally("misses")) == (found, misses)


@pytest.mark.parametrize("seconds", [15, 4])
def test_right_during_a_lock_out_counts_from_its_end_or_is_refused_in_words(refereed, seconds):
    camera = refereed(seconds=seconds)
    card = camera.card
    camera.hold(table.far_from(card))
    camera.hold(table.far_from(card))  # locks out from 2 s to 4 s
    assert camera.hold(table.centre_of(card))["verdict"] == "locked"
    before = camera.host.room.session
    reply = camera.overrule(0, card).json
    if seconds == 4:
        assert reply["error"] == "The search was over before Ana could answer."
        assert camera.host.room.session is before
    else:
        assert (camera.tally("found"), camera.left) == ([1], 11)


def test_a_call_closes_once_it_is_undone_or_later_cards_are_answered(refereed, app_pack):
    camera = refereed()
    camera.hold(table.far_from(camera.card))
    camera.tap("undo")
    assert camera.overrule(0, camera.card).status_code == 409
    camera.tap("resume")
    card = camera.card
    camera.hold(table.far_from(card), sure=False)
    for _ in range(2):
        camera.tap("point", 0, place_of(app_pack, camera.host.table["card"]))
    assert camera.overrule(0, card).json["error"] == "The game has moved on since that verdict."
    assert camera.tally("found") == [2]


@pytest.mark.parametrize("by", ["overrule", "undo"])
def test_a_printed_card_that_is_taken_back_is_read_again(app, pass_time, monkeypatch, by):
    camera = Camera(Device(app).host(start=True), pass_time, monkeypatch)
    camera.post("/choices", printed=True)
    first, second = [card for card in table.pack().cards if card.colour != "yellow"][:2]
    dealer = services(app).parts[CameraSessions].of(camera.host.room).trackers.dealer

    def lay(*cards):
        dealer.wait()
        monkeypatch.setattr(CardReader, "read", lambda *_: cards)
        camera.see(EMPTY)
        dealer.wait()
        return camera.card

    assert lay(first) == first.id
    camera.hold(table.centre_of(first.id))
    assert lay(first, second) == second.id
    if by == "overrule":
        camera.overrule(None)
    else:
        camera.tap("undo")
        camera.tap("resume")
    assert camera.card == first.id
    camera.hold(table.centre_of(first.id))
    assert lay(first, second) == second.id


@pytest.mark.parametrize("before", [EMPTY, NO_BOARD], ids=["running", "board lost"])
@pytest.mark.parametrize("after", [EMPTY, NO_BOARD], ids=["board seen", "board still lost"])
def test_the_game_waits_behind_a_sheet_and_then_for_the_board(refereed, before, after):
    camera = refereed()
    camera.see(before, 2)
    camera.post("/sheet", open=True)
    left = camera.left
    assert camera.hold(table.far_from(camera.card)) is None
    camera.see(after, 2)
    camera.post("/sheet", open=False)
    assert (camera.paused, camera.left) == (after is NO_BOARD, left)
    camera.see(EMPTY)
    assert (camera.paused, camera.tally("misses")) == (False, [0])


def test_the_game_waits_for_every_sheet_through_a_ruling_and_a_change_of_camera(refereed, app):
    camera, phone = refereed(), Device(app, GUEST_ADDRESS)
    on_phone = f"{camera.url}/sheet?key={camera.post('/choices').json['key']}"
    phone.http.get("/")
    camera.hold(table.far_from(camera.card))
    camera.post("/sheet", open=True)
    phone.http.post(on_phone, json={"open": True})
    camera.overrule(0, camera.card)
    camera.http.delete(camera.url)
    camera.post("/sheet", open=False)
    assert camera.paused
    phone.http.post(on_phone, json={"open": False})
    assert not camera.paused


def test_a_sheet_does_not_end_the_pause_of_the_host(refereed):
    camera = refereed()
    camera.host.room.pause()
    camera.post("/sheet", open=True)
    camera.post("/sheet", open=False)
    assert camera.paused


def test_a_ruling_does_not_start_the_clock_while_the_camera_is_blind(refereed):
    camera = refereed()
    camera.hold(table.far_from(camera.card))
    camera.post("/problem", problem="Unplugged.")
    assert camera.overrule(0, camera.card).json["waiting"]
    camera.see(EMPTY)
    assert (camera.paused, camera.tally("found")) == (False, [1])
