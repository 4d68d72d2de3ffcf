"""Time and memory of a real server whose data is of the usual size, and ten times that."""

import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.faults.client import Client
from benchmarks.practice.history import invent_history
from benchmarks.rooms.server import running_server
from benchmarks.rooms.table import SETTINGS
from boards.pack import Pack
from games.app import create_app
from rules import Action
from webapp.guards import DEVICE_COOKIE
from webapp.services import services

USUAL = {"attempts": 100_000, "stored rooms": 1000, "actions in one game": 1900, "packs": 20}
"""A busy school's fortnight, the longest history that is promised, and a very long game."""


def measure_size(home: Path, times: float, seed: int, pack: Pack) -> dict[str, Any]:
    sizes = {name: round(times * usual) for name, usual in USUAL.items()}
    client = Client()
    profile, board, code = _fill(home, client, sizes, seed, pack)
    began = time.perf_counter()
    with running_server(home) as server:
        seconds, client.port = {"Starting the server": time.perf_counter() - began}, server.port
        room, history = f"/api/rooms/{code}", f"/api/profiles/{profile}"
        requests: dict[str, Callable[[], object]] = {
            "The home page": lambda: client.send("GET", "/"),
            "Listing the library, the first time": lambda: client.get("/api/library"),
            "A new room": lambda: client.post("/api/rooms", game="zoom-in", id="new"),
            "Resuming the long game": lambda: client.get(room),
            "An action in it": lambda: client.post(f"{room}/actions", kind="resume"),
            "Starting a sprint": lambda: client.post("/api/practice", mode="sprint", pack=board),
            "The progress page's figures": lambda: client.get(f"{history}/progress"),
            "A board's unseen cards": lambda: client.get(f"{history}/boards/{board}"),
            "The attempts as CSV": lambda: client.send("GET", f"{history}/attempts.csv"),
        }
        memory = [server.memory]
        for name, send in requests.items():
            seconds[name] = _timed(send, lambda: memory.append(server.memory))
    return {"sizes": sizes, "seconds": seconds, "peak_memory_mb": round(max(memory) / 1e6)}


def _timed(send: Callable[[], object], meanwhile: Callable[[], None]) -> float:
    def timed() -> float:
        began = time.perf_counter()
        send()
        return time.perf_counter() - began

    with ThreadPoolExecutor(1) as beside:
        sending = beside.submit(timed)
        while not wait([sending], timeout=0.1).done:
            meanwhile()
    meanwhile()
    return sending.result()


def _fill(home: Path, client: Client, sizes: dict[str, int], seed: int, pack: Pack) -> tuple[int, str, str]:
    """The ids of the profile, of its board, and of the long game."""
    app = create_app(home)
    http = app.test_client()
    http.set_cookie(DEVICE_COOKIE, client.token)
    with closing(services(app)) as shared:
        board, store = shared.library.add(pack), shared.rooms.store
        profile = http.post("/api/profiles", json={"name": "Veteran"}).get_json()["current"]
        body = {"game": "zoom-in", "seats": ["Ana", "Bo"], "settings": SETTINGS, "start": True}
        room = shared.rooms.find(http.post("/api/rooms", json=body).get_json()["code"])
        assert room and room.session
        session = room.session.apply(Action("turn", 0, 0))[0]
        shared.rooms.close()
        with shared.db.write():
            for number in range(sizes["stored rooms"]):
                store.save_setup(f"{number}", replace(room.setup, host=f"{number}", seats=()))
                store.save_game(f"{number}", room.session)
            log = session.log + (Action("miss", 1, 0),) * (sizes["actions in one game"] - 1)
            store.save_game(room.code, replace(session, log=()))
            store.save_actions(room.code, replace(session, log=log), 0)
        invent_history(shared.db, profile, board, pack.cards, sizes["attempts"], 730, seed)
        for number in range(1, sizes["packs"]):
            shutil.copytree(shared.library.path(board), home / "packs" / f"copy-{number}")
    return profile, board, room.code
