"""Turns a picture of a page into a board: one that zoomin already has, or else a new temporary pack."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from boards.from_picture import recognising
from boards.from_picture.page import Sheet, pack_from_sheet, sheet_of
from boards.importing.board_reader import board_from_photo, read_board
from boards.progress import Progress
from common.errors import InputError
from vision.camera.keypoints import Keypoints
from vision.loading import Pixels, load_picture
from webapp.errors import Refusal
from webapp.packs import erasing
from webapp.services import services

MAX_WAITING = 8
MAX_KEPT_KNOWN, MAX_UNKEPT_KNOWN = 30, 6
_CONFIRMED = 2
_PREPARING = 0.15
"""The share of the progress bar for straightening a page and looking for it among the known ones."""


class TemporaryPacks:
    """Finds or makes the board for a picture.

    Its methods return the board's id, and whether it was already known. With `afresh`, they always make a new
    one.
    """

    def __init__(self) -> None:
        self._working = threading.Lock()
        self._places = threading.Semaphore(MAX_WAITING)
        self._landmarks = lru_cache(maxsize=2 * MAX_KEPT_KNOWN)(_landmarks)

    def board_in_frame(
        self, frame: Pixels, taker: str, progress: Progress, *, afresh: bool
    ) -> tuple[str, bool]:
        with self._turn(progress):
            if not afresh and (known := self._in_library(frame)):
                return known, True
            sheet = sheet_of(board_from_photo(frame, "the page"))
            return self._page(sheet, taker, progress, afresh=afresh, by_camera=True)

    def board_in_file(self, file: Path, taker: str, progress: Progress, *, afresh: bool) -> tuple[str, bool]:
        with self._turn(progress):
            board = read_board(file)
            if not afresh and board.photo is not None and (known := self._in_library(board.photo)):
                return known, True
            return self._page(sheet_of(board), taker, progress, afresh=afresh, by_camera=False)

    @contextmanager
    def _turn(self, progress: Progress) -> Iterator[None]:
        """Wait for a turn to work.

        Pages have their own queue, because the library's jobs may take minutes.
        """
        if not self._places.acquire(blocking=False):
            raise Refusal(f"{MAX_WAITING} pages are already waiting. Try again in a minute.", 503)
        try:
            progress(0, "Waiting for another page")
            with self._working:
                progress(_PREPARING / 2, "Straightening the page")
                yield
        finally:
            self._places.release()

    def _in_library(self, frame: Pixels) -> str | None:
        library = services().library
        for pack_id in self._likeliest(frame, [entry.id for entry in library.entries()[:MAX_KEPT_KNOWN]]):
            with suppress(InputError):
                if recognising.is_shown(library.get(pack_id), frame):
                    return pack_id
        return None

    def _page(
        self, sheet: Sheet, taker: str, progress: Progress, *, afresh: bool, by_camera: bool
    ) -> tuple[str, bool]:
        """Return one of the taker's pages if it is as good a picture of this sheet, or else a new one."""
        shared = services()
        own = [] if afresh else [page.id for page in shared.library.pages() if page.taker == taker]
        for pack_id in self._likeliest(sheet.board.pixels, own[:MAX_UNKEPT_KNOWN]):
            with suppress(InputError):
                if recognising.is_as_good_as(shared.library.get(pack_id), sheet.board.pixels):
                    return pack_id, True
        pack = pack_from_sheet(
            sheet,
            time.strftime("Page of %d %b, %H:%M"),
            by_camera=by_camera,
            progress=lambda share, step: progress(_PREPARING + (1 - _PREPARING) * share, step),
        )
        pack_id = shared.library.add_page(pack, taker)
        erasing.expire(shared)  # There may be too many now.
        return pack_id, False

    def _likeliest(self, picture: Pixels, pack_ids: list[str]) -> list[str]:
        known = {}
        for pack_id in pack_ids:
            with suppress(InputError):  # a damaged pack, or one that has just been deleted
                known[pack_id] = self._landmarks(services().library.thumbnail(pack_id))
        return recognising.likeliest(picture, known)[:_CONFIRMED] if known else []


def _landmarks(thumbnail: bytes) -> Keypoints:
    return recognising.landmarks_of(load_picture(thumbnail))
