"""Keeps every room's camera session, and notices when one stops sending frames."""

import threading
import time
from contextlib import suppress
from weakref import WeakKeyDictionary

from boards.pack import Pack
from webapp.errors import Refusal
from webapp.referee.station import Station
from webapp.referee.table import SOURCE
from webapp.referee.umpire import Umpire
from webapp.rooms.room import Room
from webapp.services import Services

MAX_CAMERAS = 8
FORGET_SECONDS = 120


class Stations:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._by_code: dict[str, tuple[Room, Station]] = {}
        self._umpires: WeakKeyDictionary[Room, Umpire] = WeakKeyDictionary()
        self._lock = threading.Lock()
        self._watching = False

    def of(self, room: Room) -> Station | None:
        known, station = self._by_code.get(room.code, (None, None))
        return station if known is room else None

    def umpire(self, room: Room) -> Umpire:
        return self._umpires.setdefault(room, Umpire())

    def open(self, room: Room, pack: Pack, remote: bool) -> Station:
        """Start a camera session, which replaces any that the room had."""
        with self._lock:
            if room.code not in self._by_code and len(self._by_code) >= MAX_CAMERAS:
                raise Refusal(f"Sorry, zoomin is already watching {MAX_CAMERAS} cameras.", 503)
            station = Station(room, pack, self.umpire(room), remote, self._services.clock)
            self._by_code[room.code] = room, station
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="cameras", daemon=True).start()
        return station

    def close(self, room: Room) -> None:
        with self._lock:
            self._by_code.pop(room.code, None)
        self.umpire(room).call = self.umpire(room).clip = None
        room.expect_delay(SOURCE, 0)
        room.notify({"type": "camera", "on": False})

    def check(self) -> None:
        """Pause the games of silent cameras, and close those that stay silent."""
        for room, station in list(self._by_code.values()):
            if room.closed or self._services.clock() - station.heard > FORGET_SECONDS:
                self.close(room)
            else:
                with suppress(Refusal):  # the room has closed meanwhile
                    station.check_silence(room)

    def _watch(self) -> None:
        while True:
            time.sleep(0.5)
            self.check()
            with self._lock:
                if not self._by_code:
                    self._watching = False
                    return
