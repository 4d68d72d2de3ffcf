"""ZOOB and its challenges, over HTTP."""

import pytest

from games.zoob.rules.cards import CARDS
from games.zoob.rules.invention import invention
from games.zoob.web import own_challenges
from tests.games.zoob.rules.table import Table
from tests.webapp.devices import GUEST_ADDRESS, Device

DOG = CARDS["dog"].creation.to_json()
WILD = invention(CARDS["wild-1"].pieces).to_json()
CHALLENGES = "/api/zoob/challenges"


def building(app, card):
    """Two devices, of which the first is about to build."""
    host = Device(app).host(game="zoob")
    guest = Device(app, GUEST_ADDRESS).join(host, "Ben")
    host.command("start")
    table = Table()
    table.session = host.room.session
    host.room.session = table.arrange(1, card="ant").start_building(0, card).session
    return host, guest


def test_a_wrong_build_is_explained_to_its_builder_alone_and_may_be_mended(app):
    host, guest = building(app, "dog")
    reply = host.act("offer", 0, {"build": DOG | {"joints": DOG["joints"][:-1]}}).json
    assert [sorted(event) for event in reply["events"]] == [["at", "seat", "type"]]
    assert host.table["secret"]["differences"] == {"wrong": [], "missing": [7]}
    assert "Dog" not in str(guest.snapshot) and "missing" not in str(guest.snapshot)
    host.act("offer", 0, {"build": DOG})
    assert guest.snapshot["view"]["outcome"]["winners"] == [0]


@pytest.mark.parametrize(
    ("card", "kind", "build", "message"),
    [
        ("dog", "offer", CARDS["car"].creation.to_json(), "do not hold"),
        ("dog", "offer", DOG | {"joints": DOG["joints"] * 2}, "used twice"),
        ("dog", "offer", DOG | {"pieces": DOG["pieces"] * 5}, "the limit is 37"),
        ("dog", "offer", None, "must be an object"),
        ("dog", "built", DOG, "may not send"),
        ("wild-1", "offer", WILD | {"name": ""}, "needs a name"),
        ("wild-1", "offer", WILD | {"joints": WILD["joints"][:-1]}, "all joined into one"),
        (
            "wild-1",
            "offer",
            WILD | {"pieces": WILD["pieces"][:-1], "joints": WILD["joints"][:-1]},
            "every piece",
        ),
    ],
)
def test_a_refused_build_changes_nothing(app, card, kind, build, message):
    host, _ = building(app, card)
    before = host.room.session
    reply = host.act(kind, 0, {"build": build})
    assert 400 <= reply.status_code < 500 and message in reply.json["error"]
    assert host.room.session is before


def test_a_wild_build_reaches_everyone_with_its_name(app):
    host, guest = building(app, "wild-1")
    host.act("offer", 0, {"build": WILD | {"name": " Moon\n<b>bug "}})
    assert guest.table["seats"][0]["shown"]["build"] == WILD | {"name": "Moon <b>bug"}


def test_a_bot_cannot_sit_at_a_real_table(app):
    host = Device(app).host(game="zoob", real_pieces=True)
    host.command("add_bot", strength="easy")
    assert "cannot build with real pieces" in host.command("start").json["error"]


def test_a_saved_build_is_a_challenge_whose_best_reaches_the_progress_page(app, pass_time):
    maker = Device(app)
    card = maker.http.post(CHALLENGES, json={"build": DOG | {"name": "Rex"}}).json["id"]
    assert b"<svg" in maker.http.get(f"/zoob/cards/{card}.svg").data
    maker.host(game="zoob-challenge", start=True, card=card)
    for seconds, joints in [(132, 8), (10, 4)]:
        maker.act("draw", 0)
        pass_time(seconds)
        maker.act("offer", 0, {"build": DOG | {"joints": DOG["joints"][:joints]}})
        maker.command("start")
    profile = maker.http.get("/api/profiles").json["current"]
    (section,) = maker.http.get(f"/api/profiles/{profile}/progress").json["sections"]
    assert [(row["kind"], row["best"], row["tries"]) for row in section["rows"]] == [("Rex", 79, 2)]
    assert maker.http.get(CHALLENGES).json["challenges"][0] == {
        "id": card,
        "name": "Rex",
        "best": 79,
        "can_delete": True,
    }

    maker.http.delete(f"{CHALLENGES}/{card}")
    maker.http.post(CHALLENGES, json={"build": DOG | {"name": "Rex"}})
    maker.act("draw", 0)  # The deleted one is still being played.
    maker.act("offer", 0, {"build": DOG})
    assert maker.http.get(CHALLENGES).json["challenges"][0]["best"] is None
    (section,) = maker.http.get(f"/api/profiles/{profile}/progress").json["sections"]
    assert [(row["kind"], row["tries"]) for row in section["rows"]] == [("Rex (deleted)", 3)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": ""}, "needs a name"),
        ({"name": "DOG"}, "already a card called"),
        ({"joints": DOG["joints"][1:]}, "all joined into one"),
        ({"pieces": DOG["pieces"][:1], "joints": []}, "2 to 20 pieces"),
        ({"pieces": [piece | {"angle": 0} for piece in DOG["pieces"]]}, "must touch"),
    ],
)
def test_a_build_that_makes_no_challenge_is_not_saved(app, change, message):
    http = Device(app).http
    assert message in http.post(CHALLENGES, json={"build": DOG | {"name": "Rex"} | change}).json["error"]
    assert len(http.get(CHALLENGES).json["challenges"]) == 22


def test_challenges_are_limited_and_deleted_only_by_their_maker_or_the_owner(app, monkeypatch):
    monkeypatch.setattr(own_challenges, "MOST_KEPT", 2)
    maker, stranger, owner = Device(app, GUEST_ADDRESS), Device(app, GUEST_ADDRESS), Device(app)
    first, second, third = (
        maker.http.post(CHALLENGES, json={"build": DOG | {"name": name}}).json for name in "abc"
    )
    assert "Delete one first" in third["error"]
    owner.host(game="zoob-challenge", card=first["id"])
    tries = [(stranger, first["id"]), (maker, first["id"]), (owner, second["id"]), (owner, "dog")]
    assert [who.http.delete(f"{CHALLENGES}/{card}").status_code for who, card in tries] == [
        403,
        200,
        200,
        404,
    ]
    assert "has been deleted" in owner.command("start").json["error"]


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/rules/zoob", 200),
        ("/rules/zoob-challenge", 200),
        ("/zoob/board/3-4.svg", 200),
        ("/zoob/board/5.svg", 404),
        ("/zoob/cards/wild-1.svg", 404),
        ("/zoob/zoob.pdf?paper=a0", 400),
    ],
)
def test_pages(app, url, status):
    assert Device(app).http.get(url).status_code == status


def test_a_guest_with_no_profile_keeps_the_score_of_a_challenge(app):
    host = Device(app).host(["Ana", "Cy"], game="zoob-challenge", card="dog")
    guest = Device(app, GUEST_ADDRESS).join(host, "Ben")
    host.command("start")
    guest.act("draw", 2)
    guest.act("offer", 2, {"build": DOG})
    bests = {card["id"]: card["best"] for card in guest.http.get("/api/zoob/challenges").json["challenges"]}
    assert bests["dog"] == guest.table["seats"][2]["score"]["total"]
    players = [device.http.get(f"/api/rooms/{host.code}/players").json for device in (host, guest)]
    assert players == [{}, {"2": {"name": "Ben", "current": True}}]
