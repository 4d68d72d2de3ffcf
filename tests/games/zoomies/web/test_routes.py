"""ZOOMIES! over HTTP: rooms, the pet, practice, the microphone and the camera."""

import io

import pytest
from PIL import Image

from benchmarks.zoomies.tables import plain_view
from boards.pack import Picture
from games.zoomies.voice import spotter
from games.zoomies.web.dealer import Dealer
from tests.games.zoomies.rules.table import Table, ids
from tests.games.zoomies.web.sounds import VOICE, needs_a_voice, pcm, track
from tests.games.zoomies.web.stacking import stack_the_deck
from tests.webapp.devices import GUEST_ADDRESS, Device
from webapp.rooms.webgame import Input


def host(app, seats=("Ana", "Ben"), **settings):
    return Device(app).host(seats, game="zoomies", **settings)


def post_pet(device, **form):
    return device.http.post("/api/zoomies/pet", data=form)


def a_photograph():
    file = io.BytesIO()
    Image.new("RGB", (80, 60), "teal").save(file, "PNG")
    return io.BytesIO(file.getvalue()), "rex.png"


def test_one_player_or_a_seventh_is_told_the_limits(app):
    assert "2 to 6 players" in host(app, ["Ana"]).command("start").json["error"]
    assert "takes 6 players" in host(app, "ABCDEF").command("join", name="G").json["error"]


def test_the_lobby_sets_the_variants_and_the_owner(app):
    ana = host(app, "ABC", quick=True, no_mercy=True, pace=4)
    for seat in (1, 2):
        ana.command("seat", seat=seat, settings={"owner": True})
    ana.command("start")
    options = ana.room.session.state.options
    assert (options.handicapped, options.target, options.penalty, options.pace_ms) == (2, 5, 2, 4000)
    assert "Duel is for 2" in host(app, "ABC", duel=True).command("start").json["error"]


def test_a_player_cannot_backdate_a_call(app):
    ana = host(app, start=True)
    assert ana.act("heard", 0, {"word": "pack", "ago": 900}).status_code == 403


def test_a_room_plays_with_its_hosts_pet(app):
    ana = host(app, ["Ana"])
    ben = Device(app, GUEST_ADDRESS).join(ana, "Ben")
    assert post_pet(ana, name="Rex", photo=a_photograph(), zoom="2").status_code == 200
    assert post_pet(ana, name=" Zoë ").json["name"] == "Zoë"
    ana.command("start")
    assert ben.snapshot["extra"]["pet"] == "Zoë"
    card = "/zoomies/cards/ZM-052.svg"
    assert b"data:image/jpeg" in ben.http.get(f"{card}?room={ana.code}").data
    assert b"data:image/jpeg" not in ben.http.get(card).data
    assert ana.http.delete("/api/zoomies/pet").json["name"] == "Biscuit"
    assert b"data:image/jpeg" not in ana.http.get(card).data


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (lambda: {"name": "Mine"}, "is a call"),
        (lambda: {"name": "Tom", "sounds_like": "pack"}, "is a call"),
        (lambda: {}, "empty"),
        (lambda: {"name": "Tom", "photo": (io.BytesIO(b"a shopping list"), "list.jpg")}, "list.jpg"),
        (lambda: {"name": "Tom", "photo": a_photograph(), "zoom": "nan"}, "zoom"),
    ],
)
def test_a_bad_pet_is_refused_and_the_old_one_kept(app, form, message):
    ana = Device(app)
    post_pet(ana, name="Rex")
    reply = post_pet(ana, **form())
    assert (reply.status_code, message in reply.json["error"].lower()) == (400, True)
    assert ana.http.get("/api/zoomies/pet").json["name"] == "Rex"


def test_an_unknown_card_or_paper(app):
    assert app.test_client().get("/zoomies/cards/ZM-053.svg").status_code == 404
    assert app.test_client().get("/zoomies/deck.pdf?paper=a0").status_code == 400


def test_practice_feeds_the_progress_page_by_kind_of_call(app):
    http = app.test_client()
    drill = http.get("/api/zoomies/practice").json
    times = {"pack": 500, "mine": 20, "zoomies": 900}
    answers = [
        {"word": c["right"], "ms": times[c["right"]]} if c["right"] in times else None for c in drill["cards"]
    ]
    for bad in (answers[1:], [*answers[1:], 7], [*answers[1:], {"word": "woof", "ms": 1}]):
        assert (
            http.post("/api/zoomies/practice", json={"seed": drill["seed"], "answers": bad}).status_code
            == 400
        )
    http.post("/api/zoomies/practice", json={"seed": drill["seed"], "answers": answers})
    (section,) = http.get(f"/api/profiles/{http.get('/api/profiles').json['current']}/progress").json[
        "sections"
    ]
    assert {row["kind"]: (row["best"], row["right"], row["tries"]) for row in section["rows"]} == {
        "PACK!": (500, 5, 5),
        "MINE!": (None, 0, 5),  # 20 ms is a guess
        "ZOOMIES!": (900, 3, 3),
        "The pet's name": (None, 0, 1),
    }


@needs_a_voice
def test_a_shout_is_credited_to_the_loudest_phone_from_the_start_of_the_word(app, pass_time, monkeypatch):
    stack_the_deck(monkeypatch, "dog-sock cat-sock")
    ana = host(app, ["Ana"])
    ben = Device(app, GUEST_ADDRESS).join(ana, "Ben")
    ana.command("start")
    ana.act("flip", 0)
    heard = {
        device: track(2100, (VOICE.say("Mine!"), 900, gain)) for device, gain in [(ana, 0.1), (ben, 0.4)]
    }
    for at in range(0, 2100, 300):
        pass_time(0.3)
        for device, sound in heard.items():
            url = f"/api/rooms/{ana.code}/zoomies/sound?at={at}"
            assert device.http.post(url, data=pcm(sound[at * 16 : (at + 300) * 16])).status_code == 200
    (call,) = ana.table["turn"]["calls"]
    assert (call["seat"], call["verdict"], call["took_ms"]) == (1, "right", pytest.approx(900, abs=40))
    ana.act("overrule", 0, {"caller": 1, "to": 0})
    assert [seat["score"] for seat in ana.table["seats"]] == [1, 0]


def test_sound_that_cannot_be_used(app, monkeypatch):
    def post(device, query="?at=0", data=b"\0\0"):
        return device.http.post(f"/api/rooms/{device.code}/zoomies/sound{query}", data=data)

    alone = host(app, ["Ana"])
    assert "one player" in post(host(app)).json["error"]
    assert [post(alone, "").status_code, post(alone, data=b"\0").status_code] == [400, 400]
    assert post(alone, data=bytes(200_000)).status_code == 413
    monkeypatch.setattr(spotter, "model_folder", lambda: None)
    spotter.spotter.cache_clear()
    assert "voice extra" in post(alone).json["error"]


def test_a_call_made_before_the_camera_has_read_the_card_counts_for_that_card(app, pass_time):
    ana = host(app, start=True, cards="real")

    def film(names):
        frame = Picture.from_pixels(plain_view(*ids(names)), photo=True).data
        return ana.http.post(f"/api/rooms/{ana.code}/zoomies/frame", data=frame).json

    film("dog-sock")
    pass_time(5)
    film("dog-sock")
    pass_time(0.2)
    call = ana.room.submit(Input("call", 1, {"word": "mine"}))
    pass_time(0.3)
    assert sorted(card["id"] for card in film("dog-sock cat-sock")["cards"]) == ids("dog-sock cat-sock")
    pass_time(1)
    assert call.result(timeout=0)["events"][0]["verdict"] == "right"
    assert ana.table["seats"][1]["cards"] == ids("dog-sock")


def test_the_dealer_is_not_sure_rather_than_wrong():
    state = Table(real_cards=True).show("dog-sock").session.state
    anchor, first, second = ids("dog-sock cat-ball cat-box")
    assert Dealer().advise(state, [anchor, first]).turned == first
    for seen, choices in [([anchor, None], []), ([first, second], [first, second])]:
        advice = Dealer().advise(state, seen)
        assert (advice.turned, advice.unsure, list(advice.choices)) == (None, True, choices)


def test_sudden_zoom_waits_for_the_table_to_be_cleared():
    state, dealer = Table(real_cards=True).show("dog-sock").act("finish").session.state, Dealer()
    assert [dealer.advise(state, seen).turned for seen in (["ZM-001"], [], ["ZM-001"])] == [
        None,
        None,
        "ZM-001",
    ]
