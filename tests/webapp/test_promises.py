"""What a later release must keep: the stored formats, and the public routes with their keys."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.faults.routes import every_route
from games import GAMES
from tests.webapp.data.make_release import app_at, holdings
from tests.webapp.devices import NOWHERE, Device, place_of
from webapp.rooms.commands import COMMANDS
from webapp.services import services
from webapp.storage import FORMAT_VERSION

DATA, ROUTES_PAGE = Path(__file__).parent / "data", Path(__file__).parents[2] / "docs" / "routes.md"
HISTORY = "GET /api/profiles/<int:profile_id>/<any(attempts, results):table>.csv"
PUBLIC = {
    "GET /": "GET /",
    "GET /join": "GET /join",
    "GET /r/CODE": "GET /r/<code>",
    "POST /api/rooms": "POST /api/rooms",
    "GET /api/rooms/CODE": "GET /api/rooms/<code>",
    "DELETE /api/rooms/CODE": "DELETE /api/rooms/<code>",
    "GET /api/rooms/CODE/events": "GET /api/rooms/<code>/events",
    "POST /api/rooms/CODE/commands": "POST /api/rooms/<code>/commands",
    "POST /api/rooms/CODE/actions": "POST /api/rooms/<code>/actions",
    "GET /api/library": "GET /api/library",
    "GET /api/packs/ID": "GET /api/packs/<pack_id>",
    "GET /api/profiles": "GET /api/profiles",
    "GET /api/profiles/ID/attempts.csv": HISTORY,
    "GET /api/profiles/ID/results.csv": HISTORY,
}


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_the_database_of_every_release_opens_whole(tmp_path, app_clock, _shared_compilation, version):
    shutil.copyfile(DATA / f"format-{version}.sqlite", tmp_path / "zoomin.sqlite")
    expected = json.loads((DATA / f"format-{version}.json").read_text(encoding="utf-8"))
    app = app_at(tmp_path, app_clock)
    with closing(services(app)):
        assert holdings(app) == expected
        assert Device(app).host(start=True).act("turn", 0).json["accepted"]
    assert expected["own challenges"] and all(each["attempts"] for each in expected["profiles"].values())
    if version == FORMAT_VERSION:
        assert {room["game"] for room in expected["rooms"].values() if room["play"]} == set(GAMES)


def test_a_daily_board_that_format_1_had_lost_gets_its_name_back(tmp_path, app_clock, _shared_compilation):
    with closing(
        sqlite3.connect(shutil.copyfile(DATA / "format-1.sqlite", tmp_path / "zoomin.sqlite"))
    ) as db:
        db.executescript("UPDATE attempts SET mode = 'daily', board = 'gone', day = '2030-03-01'")
    with closing(services(app := app_at(tmp_path, app_clock))):
        rows = holdings(app)["profiles"]["Bo"]["attempts"]
    assert {row.split(",")[1] for row in rows} == {"Daily board 2030-03-01"}


def test_the_page_of_routes_calls_exactly_these_public_and_each_exists(app):
    section = ROUTES_PAGE.read_text(encoding="utf-8").split("\n## Public routes")[1].split("\n## ")[0]
    assert set(re.findall(r"`((?:GET|POST|PATCH|DELETE) /[^`?]*)", section)) == set(PUBLIC)
    assert set(PUBLIC.values()) <= {f"{method} {rule.rule}" for rule, method in every_route(app)}


def test_no_route_goes_unnoticed(app):
    """The internal ones may go, and then their line goes too."""
    pinned = (DATA / "routes.txt").read_text(encoding="utf-8").splitlines()
    assert set(pinned) <= {f"{method} {rule.rule}" for rule, method in every_route(app)}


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
