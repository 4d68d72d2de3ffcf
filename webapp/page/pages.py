"""From a view of a page to a board: one that the library has, or else a new one."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from boards.from_picture import recognising
from boards.from_picture.page import pack_from_page
from boards.from_picture.viewfinder import Viewfinder, Wait
from boards.pack import Picture
from vision.camera.keypoints import Keypoints
from vision.errors import InputError
from vision.loading import Pixels, flatten, load_picture
from webapp.errors import Refusal
from webapp.packs.passing import add_passing, kept_entries, passing_entries
from webapp.services import services

MAX_CAMERAS = MAX_WAITING = 8
MAX_KEPT_KNOWN, MAX_PASSING_KNOWN = 30, 6
_STALE_SECONDS = 20
_CONFIRMED = 2


@dataclass
class _Look:
    """One press of the button, on one device."""

    heard: float
    finder: Viewfinder = field(default_factory=Viewfinder)
    wait: Wait | None = Wait.MOVING
    lock: threading.Lock = field(default_factory=threading.Lock)


class Pages:
    def __init__(self) -> None:
        self._looks: dict[str, _Look] = {}
        self._lock, self._working = threading.Lock(), threading.Lock()
        self._places = threading.Semaphore(MAX_WAITING)
        self._landmarks = lru_cache(maxsize=2 * MAX_KEPT_KNOWN)(_landmarks)

    def glance(self, key: str, frame: Pixels) -> Wait | None:
        """What the camera's owner is to do, or None once there is a view for `board_in_view`."""
        now = services().clock()
        with self._lock:
            look = self._looks.pop(key, None) or _Look(now)
            fresh = [each for each in self._looks.items() if now - each[1].heard < _STALE_SECONDS]
            self._looks, look.heard = dict([*fresh, (key, look)][-MAX_CAMERAS:]), now
        with look.lock:
            look.wait = look.finder.see(frame, now)
            return look.wait

    def board_in_view(self, key: str) -> tuple[str, bool]:
        """Its id, and whether the library had it."""
        with self._lock:
            look = self._looks.pop(key, None)
        if look is None or look.wait:
            raise Refusal("The camera has not had a good look at the page yet.", 409)
        with look.lock, self._turn(), tempfile.TemporaryDirectory() as folder:
            frame = look.finder.best
            if known := self._recognised(frame):
                return known, True
            file = Path(folder, "the page.jpg")
            file.write_bytes(Picture.from_pixels(frame, photo=True).data)
            return self._made(file, by_camera=True), False

    def board_in_file(self, file: Path) -> tuple[str, bool]:
        with self._turn():
            known = None
            # A PDF is no picture, and what else is wrong with a file is said when it is read as a board.
            with suppress(InputError):
                known = self._recognised(flatten(load_picture(file)))
            return (known, True) if known else (self._made(file, by_camera=False), False)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """One page at a time, and not behind the library's jobs, which may take minutes."""
        if not self._places.acquire(blocking=False):
            raise Refusal(f"{MAX_WAITING} pages are already waiting. Try again in a minute.", 503)
        try:
            with self._working:
                yield
        finally:
            self._places.release()

    def _recognised(self, frame: Pixels) -> str | None:
        library, known = services().library, {}
        for entry in (*kept_entries(library)[:MAX_KEPT_KNOWN], *passing_entries(library)[:MAX_PASSING_KNOWN]):
            with suppress(InputError):  # a damaged pack, or one that has just been deleted
                known[entry.id] = self._landmarks(library.thumbnail(entry.id))
        for pack_id in recognising.likeliest(frame, known)[:_CONFIRMED]:
            with suppress(InputError):
                if recognising.is_shown(library.get(pack_id), frame):
                    return pack_id
        return None

    def _made(self, file: Path, by_camera: bool) -> str:
        name = time.strftime("Page of %d %b, %H:%M")
        return add_passing(services().library, pack_from_page(file, name, by_camera=by_camera))


def _landmarks(thumbnail: bytes) -> Keypoints:
    return recognising.landmarks_of(load_picture(thumbnail))
