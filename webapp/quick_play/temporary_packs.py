"""Turns a picture of a page into a board: one that zoomin already has, or else a new temporary pack."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from boards.from_picture import recognising
from boards.from_picture.page import Sheet, pack_from_sheet, sheet_of
from boards.importing.board_reader import Board, board_from_photo, read_board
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


class Order(NamedTuple):
    """A request for a page's board. With `afresh`, a new one is made even if the page is known."""

    taker: str
    afresh: bool
    progress: Progress


class TemporaryPacks:
    """Finds or makes the board for a picture. Its methods return its id, and whether it was already known."""

    def __init__(self) -> None:
        self._working = threading.Lock()
        self._places = threading.Semaphore(MAX_WAITING)
        self._landmarks = lru_cache(maxsize=2 * MAX_KEPT_KNOWN)(_landmarks)

    def board_in_frame(self, frame: Pixels, order: Order) -> tuple[str, bool]:
        with self._turn(order.progress):
            return self._board(frame, lambda: board_from_photo(frame, "the page"), order, by_camera=True)

    def board_in_file(self, file: Path, order: Order) -> tuple[str, bool]:
        with self._turn(order.progress):
            board = read_board(file)
            return self._board(board.photo, lambda: board, order, by_camera=False)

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

    def _board(
        self, photo: Pixels | None, cut_out: Callable[[], Board], order: Order, *, by_camera: bool
    ) -> tuple[str, bool]:
        known = None if order.afresh or photo is None else self._in_library(photo)
        if known is None:
            return self._page(sheet_of(cut_out()), order, by_camera=by_camera)
        # A worksheet shows a board of the library, but its key asks for a puzzle of its own.
        if services().library.get(known).puzzle is None:
            with suppress(InputError):
                if (sheet := sheet_of(cut_out())).keyed and sheet.keyed.layout.is_tidy:
                    return self._page(sheet, order, by_camera=by_camera, puzzle_only=True)
        return known, True

    def _page(
        self, sheet: Sheet, order: Order, *, by_camera: bool, puzzle_only: bool = False
    ) -> tuple[str, bool]:
        """Return one of the taker's pages if it is as good a picture of this sheet, or else a new one."""
        shared, pixels = services(), sheet.keyed.view.pixels if sheet.keyed else sheet.board.pixels
        own = (
            [] if order.afresh else [page.id for page in shared.library.pages() if page.taker == order.taker]
        )
        for pack_id in self._likeliest(pixels, own[:MAX_UNKEPT_KNOWN]):
            with suppress(InputError):
                if recognising.is_as_good_as(shared.library.get(pack_id), pixels):
                    return pack_id, True
        pack = pack_from_sheet(
            sheet,
            time.strftime("Page of %d %b, %H:%M"),
            by_camera=by_camera,
            progress=lambda share, step: order.progress(_PREPARING + (1 - _PREPARING) * share, step),
        )
        if puzzle_only and pack.puzzle is None:
            raise InputError("This page has no key.")
        pack_id = shared.library.add_page(pack, order.taker)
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
