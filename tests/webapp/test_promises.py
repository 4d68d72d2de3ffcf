"""What a later release must keep: the stored formats, and the public routes with their keys."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from games import GAMES
from tests.webapp.data.make_release import app_at, holdings
from tests.webapp.devices import NOWHERE, Device, place_of
from webapp.players.profiles import of_seat
from webapp.rooms.commands import COMMANDS
from webapp.services import services
from webapp.storage import FORMAT_VERSION

DATA = Path(__file__).parent / "data"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_the_database_of_every_release_opens_whole(tmp_path, app_clock, _shared_compilation, version):
    shutil.copyfile(DATA / f"format-{version}.sqlite", tmp_path / "zoomin.sqlite")
    expected = json.loads((DATA / f"format-{version}.json").read_text(encoding="utf-8"))
    app = app_at(tmp_path, app_clock)
    with closing(services(app)):
        assert holdings(app) == expected
        assert Device(app).host(start=True).act("turn", 0).json["accepted"]
    assert expected["own challenges"] and all(each["attempts"] for each in expected["profiles"].values())
    # A game that is newer than the sample has only its stored record, in tests/rules/records.
    played = {room["game"] for room in expected["rooms"].values() if room["play"]}
    assert played == set(GAMES) - {"puzzle", "everyone-finds"}


def test_a_daily_board_that_format_1_had_lost_gets_its_name_back(tmp_path, app_clock, _shared_compilation):
    with closing(
        sqlite3.connect(shutil.copyfile(DATA / "format-1.sqlite", tmp_path / "zoomin.sqlite"))
    ) as db:
        db.executescript("UPDATE attempts SET mode = 'daily', board = 'gone', day = '2030-03-01'")
    with closing(services(app := app_at(tmp_path, app_clock))):
        rows = holdings(app)["profiles"]["Bo"]["attempts"]
    assert {row.split(",")[1] for row in rows} == {"Daily board 2030-03-01"}


BOT, FAMILY = {"device": None, "bot": "easy"}, "1602e13e33a7cdb0"


@pytest.mark.parametrize(
    ("seats", "private", "bound"),
    [
        ([{"name": "bo"}], {"profile": 2}, [1]),
        ([{"name": "Player 1"}], {"profile": 1}, [1]),
        ([{"name": "Player 1"}], {}, [2]),
        (
            [BOT, {"name": "Ana"}, {"name": "Bo"}, {"name": "Bo", "device": "a guest"}],
            {},
            [None, None, 1, None],
        ),
        ([{"name": "Bo"}], {"profiles": [2]}, [2]),
    ],
    ids=["a namesake", "the room's profile", "the current profile", "a shared device", "already bound"],
)
def test_a_migration_binds_the_seats_of_older_rounds(
    tmp_path, app_clock, _shared_compilation, seats, private, bound
):
    """The sample's one device has the profiles Bo (1) and, as its current one, Zoë (2)."""
    seats = [
        {"id": n, "name": "Bleep", "art": "1F98A", "device": FAMILY} | seat for n, seat in enumerate(seats)
    ]
    with (
        closing(sqlite3.connect(shutil.copyfile(DATA / "format-1.sqlite", tmp_path / "zoomin.sqlite"))) as db,
        db,
    ):
        db.execute(
            "UPDATE rooms SET setup = json_set(setup, '$.seats', json(?), '$.private', json(?)) "
            "WHERE code = 'RCKBC'",
            (json.dumps(seats), json.dumps(private)),
        )
        db.execute("UPDATE rooms SET setup = 'damaged' WHERE code = 'NJTLB'")
    with closing(services(app_at(tmp_path, app_clock))) as shared:
        room = shared.rooms.find("RCKBC")
        assert [getattr(of_seat(room, n), "id", None) for n in range(len(seats))] == bound


def assert_has(value, keys):
    assert set(keys.split()) <= value.keys()


def test_the_public_keys_of_a_room(app, app_pack):
    ana, settings = (
        Device(app),
        {"mode": "standard", "teams": False, "seconds": 20, "opening": False, "target": 1},
    )
    body = {"game": "zoom-in", "seats": ["Ana", "Bo"], "settings": settings, "start": True, "id": "one"}
    assert_has(made := ana.http.post("/api/rooms", json=body).json, "code url")
    ana.code = made["code"]
    assert_has(ana.act("turn", 0).json, "accepted events")
    assert_has(
        snapshot := ana.snapshot, "code game phase round time settings host mine seats view views events"
    )
    assert_has(snapshot["settings"], "pack")
    assert_has(snapshot["seats"][0], "id name bot online")
    assert_has(snapshot["view"], "now paused race outcome table")
    assert_has(table := snapshot["view"]["table"], "phase card series clock turners searchers sides")
    assert_has(table["card"], "id colour zone")
    assert_has(table["clock"], "ends total")
    assert_has(table["sides"][0], "seats score")
    assert_has(ana.act("point", 1, NOWHERE).json, "accepted code error")
    assert ana.act("point", 0, NOWHERE).json["events"][0].items() >= {"type": "missed", "seat": 0}.items()
    assert ana.act("undo").json["accepted"] and ana.act("resume").json["accepted"]
    found, *_ = ana.act("point", 0, place_of(app_pack, table["card"])).json["events"]
    assert_has(found, "type at seat card")
    assert_has(ana.snapshot["view"]["outcome"], "winners scores")
    assert_has(ana.command("lobby").json, "accepted")
    assert_has(ana.command("nonsense").json, "error")
    assert {"join", "remove", "add_bot", "settings", "start", "stop", "lobby"} <= COMMANDS.keys()


def test_the_public_keys_of_boards_and_profiles(app):
    http = Device(app).http
    assert_has(entry := http.get("/api/library").json["packs"][0], "id name card_count problem")
    assert_has(
        pack := http.get(f"/api/packs/{entry['id']}").json, "name url width height zones cards credits"
    )
    assert_has(pack["zones"][0], "number box")
    assert_has(card := next(iter(pack["cards"].values())), "url name")
    assert {http.get(url).mimetype.split("/")[0] for url in (pack["url"], card["url"])} == {"image"}
    http.post("/api/profiles", json={"name": "Ana"})
    assert_has(profiles := http.get("/api/profiles").json, "current profiles")
    assert_has(profiles["profiles"][0], "id name")
    url = f"/api/profiles/{profiles['current']}"
    assert [
        http.get(f"{url}/{table}.csv").data.decode("utf-8-sig").strip() for table in ("attempts", "results")
    ] == [
        "player,board,picture,card,colour,zone,time,mode,skill,found,seconds,misses,hints,rating_change",
        "player,time,section,kind,value,unit",
    ]
