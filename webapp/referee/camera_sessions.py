"""Keeps every room's camera session, and notices when one stops sending frames."""

import threading
import time
from contextlib import suppress
from weakref import WeakKeyDictionary

from boards.pack import Pack
from webapp.errors import Refusal
from webapp.referee.answer_router import AnswerRouter
from webapp.referee.camera_session import CameraSession
from webapp.referee.table import SOURCE
from webapp.rooms.room import Room
from webapp.services import Services

MAX_CAMERAS = 8
FORGET_SECONDS = 120


class CameraSessions:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._by_code: dict[str, tuple[Room, CameraSession]] = {}
        self._routers: WeakKeyDictionary[Room, AnswerRouter] = WeakKeyDictionary()
        self._lock = threading.Lock()
        self._watching = False

    def of(self, room: Room) -> CameraSession | None:
        known, camera = self._by_code.get(room.code, (None, None))
        return camera if known is room else None

    def router(self, room: Room) -> AnswerRouter:
        return self._routers.setdefault(room, AnswerRouter())

    def open(self, room: Room, pack: Pack, remote: bool) -> CameraSession:
        """Start a camera session, which replaces any that the room had."""
        with self._lock:
            if room.code not in self._by_code and len(self._by_code) >= MAX_CAMERAS:
                raise Refusal(f"Sorry, zoomin is already watching {MAX_CAMERAS} cameras.", 503)
            camera = CameraSession(room, pack, self.router(room), remote, self._services.clock)
            self._by_code[room.code] = room, camera
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="cameras", daemon=True).start()
        return camera

    def close(self, room: Room) -> None:
        with self._lock:
            self._by_code.pop(room.code, None)
        self.router(room).call = self.router(room).clip = None
        room.expect_delay(SOURCE, 0)
        room.notify({"type": "camera", "on": False})

    def check(self) -> None:
        """Pause the games of silent cameras, and close those that stay silent."""
        for room, camera in list(self._by_code.values()):
            if room.closed or self._services.clock() - camera.heard > FORGET_SECONDS:
                self.close(room)
            else:
                with suppress(Refusal):  # the room has closed meanwhile
                    camera.check_silence(room)

    def _watch(self) -> None:
        while True:
            time.sleep(0.5)
            self.check()
            with self._lock:
                if not self._by_code:
                    self._watching = False
                    return
