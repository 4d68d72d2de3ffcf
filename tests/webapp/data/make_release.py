"""Writes this release's small database, and what it holds: `python -m tests.webapp.data.make_release`.

Run it when the format has changed, and keep the earlier files: every later release must open them all.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from boards.pack import read_pack
from games.app import create_app
from games.practice.web.attempts import ratings_of
from games.zoob.rules.cards import CREATION_CARDS
from tests.games.practice.web.trainee import Trainee
from tests.webapp.devices import Device
from tests.webapp.fixtures import SMALL_PACK, FakeClock
from webapp.guards import DEVICE_COOKIE
from webapp.services import services
from webapp.storage import FORMAT_VERSION

HERE = Path(__file__).parent
COOKIE, BOARD = "the-family-laptop", "small-board"


def app_at(home, clock):
    shutil.copytree(SMALL_PACK, home / "packs" / BOARD)
    return create_app(home, clock=clock)


def as_the_family(device):
    device.http.set_cookie(DEVICE_COOKIE, COOKIE)
    return device


def holdings(app):
    """What its users can see of a database, through the routes."""
    http = as_the_family(Device(app)).http
    rooms = {}
    for (code,) in services(app).db.read("SELECT code FROM rooms ORDER BY code"):
        snapshot, session = http.get(f"/api/rooms/{code}").json, services(app).rooms.find(code).session
        rooms[code] = {key: snapshot[key] for key in ("game", "phase", "round", "host", "mine")} | {
            "names": [seat["name"] for seat in snapshot["seats"]],
            "play": session
            and [len(session.log), *(snapshot["view"][key] for key in ("now", "race", "outcome"))],
        }
    profiles = {}
    for profile in http.get("/api/profiles").json["profiles"]:
        url = f"/api/profiles/{profile['id']}"
        profiles[profile["name"]] = {
            "attempts": http.get(f"{url}/attempts.csv").text.splitlines()[1:],
            "results": http.get(f"{url}/results.csv").text.splitlines()[1:],
            "ratings": {
                name: each.points for name, each in ratings_of(services(app).db, profile["id"]).items()
            },
            "learning": http.get(f"{url}/boards/{BOARD}").json["learning"]["begun"],
        }
    challenges = http.get("/api/zoob/challenges").json["challenges"]
    return {
        "rooms": rooms,
        "profiles": profiles,
        "own challenges": [each["name"] for each in challenges if each["can_delete"]],
        "pet": http.get("/api/zoomies/pet").json["name"],
    }


def play(app, clock):
    def pass_time(seconds):
        clock.seconds += seconds
        services(app).rooms.advance()

    zoe = as_the_family(Trainee(app, read_pack(SMALL_PACK), pass_time))
    for name, mode in (("Bo", "learn"), ("<b>Zoë</b>", "survival")):
        zoe.http.post("/api/profiles", json={"name": name})
        zoe.begin(mode).find(2.5)
        zoe.on_device_lost(), zoe.on_device_lost(), zoe.on_device_lost()
    build = next(iter(CREATION_CARDS.values())).to_json()["creation"] | {"name": "Our robot"}
    zoe.http.post("/api/zoob/challenges", json={"build": build})
    zoe.http.post("/api/zoomies/pet", data={"name": "Rex"})
    for game in services(app).rooms.listed_games:
        zoe.host([], game=game.name)
        for number in range(2):
            zoe.command("add_bot", strength="easy", id=f"{game.name} {number}")
        zoe.command("start")
        pass_time(20)
        zoe.act("pause")
    zoe.host(["Ana", "Bo"], teams=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clock = FakeClock()
        app = app_at(Path(folder), clock)
        play(app, clock)
        services(app).close()
        target = HERE / f"format-{FORMAT_VERSION}.sqlite"
        target.unlink(missing_ok=True)
        with closing(sqlite3.connect(Path(folder, "zoomin.sqlite"))) as db:
            db.execute("VACUUM INTO ?", (str(target),))
        with closing(services(app := create_app(Path(folder), clock=clock))):
            text = json.dumps(holdings(app), indent=1, ensure_ascii=False)
        target.with_suffix(".json").write_text(text + "\n", encoding="utf-8")
