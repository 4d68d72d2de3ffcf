"""A folder of packs, each in a subfolder whose name is its id.

Where a pack lies says what it is: a board of the library, a deleted one in `.deleted/`, a page that has been
played but not kept in `.pages/TAKER/`, or a spare in `.spares/DENSITY/`, which zoomin made unasked and may
erase. So one rename keeps, deletes or restores it.
"""

import io
import math
import os
import re
import secrets
import shutil
import threading
import time
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from PIL import Image

from boards.files import rename_with_retries, write_atomically
from boards.generator import DEFAULT_DENSITY, DEFAULT_THEME, generate_pack
from boards.pack import Pack, pack_to_zip, read_pack, write_pack
from boards.pack.manifest import MANIFEST, MAX_CARDS, MAX_NAME_LENGTH, open_manifest
from boards.pack.sources import open_source
from boards.pack.writing import clear_unfinished
from boards.progress import Progress
from common.errors import InputError
from vision.loading import flatten, load_picture

_DAY = 24 * 3600
UNDO_SECONDS = 30 * _DAY
PAGE_DAYS, MAX_PAGES = 7, 100
THUMBNAIL_SIDE = 600
_ID = re.compile(r"\w[\w .()+-]{0,100}")
_KEY = re.compile(r"[0-9a-f]{1,64}")
_MAX_RANDOM_SEED = 100_000
_PACKS_CACHED = 6

Stamp = tuple[int, int, int]


class UnknownPack(InputError):
    """The library holds no pack with this id."""


@dataclass(frozen=True)
class Entry:
    """A pack in a listing. `problem` says why it cannot be opened, if its manifest shows that."""

    id: str
    name: str
    card_count: int
    problem: str | None = None


@dataclass(frozen=True)
class Page:
    """A page that has been played but not kept. `taker` is whoever photographed it."""

    id: str
    name: str
    taker: str


class Library:
    """Safe to share between threads. Packs that are put into the folder by other means are seen at once."""

    def __init__(self, folder: str | os.PathLike[str], clock: Callable[[], float] = time.time) -> None:
        self._folder = Path(folder)
        self._trash = self._folder / ".deleted"
        self._pages = self._folder / ".pages"
        self._spares = self._folder / ".spares"
        self._photographs = self._folder / ".photographs"
        self._clock = clock
        self._lock, self._making_default = threading.RLock(), threading.Lock()
        # A changed manifest has another stamp, and so misses these caches.
        self._packs: dict[tuple[Path, Stamp], Pack] = {}
        self._entry = lru_cache(maxsize=2000)(lambda path, _stamp: _entry(path))
        self._thumbnails = lru_cache(maxsize=200)(lambda path, _stamp: _thumbnail(path))

    def entries(self) -> list[Entry]:
        """List the library's packs, the most recently added or changed first."""
        return self._entries(self._folder)

    def deleted(self) -> list[tuple[Entry, int]]:
        """List the deleted packs that can be restored, the latest first, each with the days it has left."""
        with self._lock:
            folders = _packs_in(self._trash)
            left = {folder: folder.stat().st_mtime + UNDO_SECONDS - self._clock() for folder in folders}
            return [
                (self._entry(folder, _stamp(folder)), math.ceil(left[folder] / _DAY))
                for folder in sorted(folders, key=left.__getitem__, reverse=True)
                if left[folder] > 0
            ]

    def pages(self) -> list[Page]:
        """Return the unkept pages, the newest first. They can be played, but `entries` leaves them out."""
        with self._lock:
            return [
                Page(folder.name, self._entry(folder, _stamp(folder)).name, folder.parent.name)
                for folder in self._page_folders()
            ]

    def is_page(self, pack_id: object) -> bool:
        return isinstance(pack_id, str) and self._page_folder(pack_id) is not None

    def spares(self, density: str) -> list[Entry]:
        """List the spare boards of a density, the newest first. Like pages, they can only be played."""
        return self._entries(self._spares / density)

    def is_unlisted(self, pack_id: object) -> bool:
        """Return whether this is an unkept page or a spare."""
        return isinstance(pack_id, str) and self._unlisted_folder(pack_id) is not None

    def stored_ids(self) -> set[str]:
        """Return the ids of all boards, deleted boards, unkept pages and spares."""
        with self._lock:
            listed = (*_packs_in(self._folder), *_packs_in(self._trash), *self._page_folders())
            return {folder.name for folder in (*listed, *self._spares.glob("*/*/"))}

    def photograph(self, pack_id: str, key: str) -> Path | None:
        """Return the path of a photograph that the pack was imported from, or None.

        Photographs lie outside the pack's folder, so an exported pack never holds them.
        """
        file = self._photographs / self.path(pack_id).name / f"{key}.jpg"
        return file if _KEY.fullmatch(key) and file.is_file() else None

    def keep_photographs(self, pack_id: str, jpegs: Mapping[str, bytes]) -> None:
        """Save the photographs that a pack was imported from. They are optional, so a failure is ignored."""
        folder = self._photographs / self.path(pack_id).name
        with suppress(OSError):
            for key, jpeg in jpegs.items():
                folder.mkdir(parents=True, exist_ok=True)
                write_atomically(folder / f"{key}.jpg", jpeg)

    def path(self, pack_id: str) -> Path:
        unlisted = None if _has_pack(self._folder, pack_id) else self._unlisted_folder(pack_id)
        return unlisted or _pack_in(self._folder, pack_id)

    def get(self, pack_id: str) -> Pack:
        with self._lock:
            path = self.path(pack_id)
            key = path, _stamp(path)
            return self._cache(key, self._packs.pop(key) if key in self._packs else read_pack(path))

    def thumbnail(self, pack_id: str) -> bytes:
        """Return the board as a small JPEG."""
        with self._lock:
            path = self.path(pack_id)
            stamp = _stamp(path)
        return self._thumbnails(path, stamp)

    def add(self, pack: Pack) -> str:
        """Store the pack under a new id, which no deleted pack has had either."""
        write_pack(pack, self._folder / (pack_id := _new_id(pack.name)))
        return pack_id

    def add_page(self, pack: Pack, taker: str) -> str:
        """Store an unkept page, and return its id. `taker` becomes the name of a folder."""
        write_pack(pack, self._pages / taker / (pack_id := _new_id(pack.name)))
        return pack_id

    def add_spare(self, pack: Pack, density: str) -> str:
        write_pack(pack, self._spares / density / (pack_id := _new_id(pack.name)))
        return pack_id

    def clean_up(self) -> None:
        """Remove what interrupted writes left behind. Call it only while nothing is writing."""
        clear_unfinished(self._folder)
        for mark in list(self._folder.glob("*/.passing")):
            with suppress(OSError):
                self._migrate_marked_page(mark)
        for folder in (*self._trash.glob("*/"), *self._pages.glob("*/*/"), *self._spares.glob("*/*/")):
            if not _has_pack(folder.parent, folder.name):
                shutil.rmtree(folder, ignore_errors=True)
        kept = self.stored_ids()
        for folder in self._photographs.glob("*/"):
            if folder.name not in kept:
                shutil.rmtree(folder, ignore_errors=True)

    def generate(
        self,
        seed: int | None = None,
        theme: str = DEFAULT_THEME,
        density: str = DEFAULT_DENSITY,
        progress: Progress | None = None,
    ) -> str:
        return self.add(generate_pack(fresh_seed() if seed is None else seed, theme, density, progress))

    def default(self, progress: Progress | None = None) -> str:
        """Return the id of the newest pack that opens. If there is none, the first caller generates one."""
        with self._making_default:
            for entry in self.entries():
                try:
                    self.get(entry.id)
                except InputError:
                    continue
                return entry.id
            return self.generate(seed=1, progress=progress)

    def replace(self, pack_id: str, pack: Pack, *, keep: bool = False) -> None:
        """Overwrite a pack. An unkept page stays unkept, unless `keep` moves it into the library."""
        with self._lock:
            path = self.path(pack_id)
            self._packs.pop((path, _stamp(path)), None)
            write_pack(pack, path, overwrite=True)
            if keep and path.parent != self._folder:
                with _as_input_error("kept"):
                    rename_with_retries(path, path := self._folder / pack_id)
            self._cache((path, _stamp(path)), pack)

    def rename(self, pack_id: str, name: str) -> None:
        name = " ".join(name.split())
        if not 1 <= len(name) <= MAX_NAME_LENGTH:
            raise InputError(f"a name needs 1 to {MAX_NAME_LENGTH} characters")
        with self._lock:
            self.replace(pack_id, replace(self.get(pack_id), name=name), keep=True)

    def delete(self, pack_id: str) -> None:
        """Move the pack to the trash, where it can be restored for 30 days.

        Deleting it again does nothing.
        """
        with self._lock, _as_input_error("deleted"):
            if _has_pack(self._trash, pack_id) and not _has_pack(self._folder, pack_id):
                return
            path, now = _pack_in(self._folder, pack_id), self._clock()
            self._trash.mkdir(exist_ok=True)
            shutil.rmtree(self._trash / pack_id, ignore_errors=True)
            os.utime(path, (now, now))
            rename_with_retries(path, self._trash / pack_id)

    def restore(self, pack_id: str) -> None:
        with self._lock, _as_input_error("restored"):
            if _has_pack(self._folder, pack_id) and not _has_pack(self._trash, pack_id):
                return
            rename_with_retries(_pack_in(self._trash, pack_id), self._folder / pack_id)

    def erase(self, pack_id: str) -> None:
        """Delete an unkept page, a spare or a deleted board for good. A listed board is left alone."""
        with self._lock, _as_input_error("deleted"):
            if (
                folder := self._trash / pack_id
                if _has_pack(self._trash, pack_id)
                else self._unlisted_folder(pack_id)
            ):
                self._erase(folder)

    def expire(self, spared: Collection[str] = ()) -> None:
        """Erase the deleted boards and unkept pages whose time is up, but not the `spared` pages."""
        with self._lock:
            now = self._clock()
            due = [each for each in _packs_in(self._trash) if now - each.stat().st_mtime >= UNDO_SECONDS]
            for number, folder in enumerate(self._page_folders()):
                is_old = now - (folder / MANIFEST).stat().st_mtime >= PAGE_DAYS * _DAY
                if (is_old or number >= MAX_PAGES) and folder.name not in spared:
                    due.append(folder)
            for folder in due:
                with suppress(OSError):  # It is tried again the next time.
                    self._erase(folder)

    def export(self, pack_id: str) -> bytes:
        """Return the pack as a zip file."""
        return pack_to_zip(self.get(pack_id))

    def import_file(self, source: Path | bytes) -> str:
        return self.add(read_pack(source, name=source.name if isinstance(source, Path) else None))

    def _entries(self, shelf: Path) -> list[Entry]:
        with self._lock:
            folders = sorted(_packs_in(shelf), key=_stamp, reverse=True)
            return [self._entry(folder, _stamp(folder)) for folder in folders]

    def _unlisted_folder(self, pack_id: str) -> Path | None:
        spares = (shelf / pack_id for shelf in self._spares.glob("*/") if _has_pack(shelf, pack_id))
        return self._page_folder(pack_id) or next(spares, None)

    def _page_folders(self) -> list[Path]:
        folders = [folder for taker in self._pages.glob("*/") for folder in _packs_in(taker)]
        return sorted(folders, key=_stamp, reverse=True)

    def _page_folder(self, pack_id: str) -> Path | None:
        return next((taker / pack_id for taker in self._pages.glob("*/") if _has_pack(taker, pack_id)), None)

    def _erase(self, folder: Path) -> None:
        """Delete a pack's folder. The manifest goes first, so `clean_up` can finish after a kill."""
        if folder.is_symlink():  # What it leads to is the user's.
            folder.unlink()
        else:
            (folder / MANIFEST).unlink()
            shutil.rmtree(folder)
        if not _has_pack(self._folder, folder.name):
            shutil.rmtree(self._photographs / folder.name, ignore_errors=True)
        self._packs = {key: pack for key, pack in self._packs.items() if key[0].name != folder.name}

    def _migrate_marked_page(self, mark: Path) -> None:
        """Move an unkept page that the first release stored to `.pages/`.

        That release left it in the library, with a copy of its manifest as a mark.
        """
        manifest = mark.with_name(MANIFEST)
        # Keeping a page under its own name wrote the same manifest again.
        was_rewritten = manifest.stat().st_mtime > mark.stat().st_mtime + 2
        if mark.read_bytes() == manifest.read_bytes() and not was_rewritten:
            (taker := self._pages / "unknown").mkdir(parents=True, exist_ok=True)
            rename_with_retries(mark.parent, taker / mark.parent.name)
            mark = taker / mark.parent.name / mark.name
        mark.unlink()

    def _cache(self, key: tuple[Path, Stamp], pack: Pack) -> Pack:
        """Keep the pack among the few most recently used, since reading one decodes all its pictures."""
        self._packs = dict([*self._packs.items(), (key, pack)][-_PACKS_CACHED:])
        return pack


def fresh_seed() -> int:
    """Return a random seed that is short enough to read out to a friend."""
    return secrets.randbelow(_MAX_RANDOM_SEED)


def _new_id(name: str) -> str:
    words = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join([*re.findall(r"[a-z0-9]{1,12}", words)[:4], secrets.token_hex(4)])


def _packs_in(folder: Path) -> list[Path]:
    return [each for each in folder.glob("*/") if _has_pack(folder, each.name)]


def _has_pack(folder: Path, pack_id: str) -> bool:
    return bool(_ID.fullmatch(pack_id)) and (folder / pack_id / MANIFEST).is_file()


def _pack_in(folder: Path, pack_id: str) -> Path:
    if not _has_pack(folder, pack_id):
        raise UnknownPack("that board is not in the library: it may have been deleted")
    return folder / pack_id


def _stamp(folder: Path) -> Stamp:
    status = (folder / MANIFEST).stat()
    return status.st_mtime_ns, status.st_ino, status.st_size


def _entry(folder: Path) -> Entry:
    try:
        with open_source(folder) as source:
            manifest = open_manifest(source.read(MANIFEST))
        name = manifest.text("name", MAX_NAME_LENGTH, least=0)
        return Entry(folder.name, name, len(manifest.items("cards", MAX_CARDS)))
    except InputError as error:
        return Entry(folder.name, folder.name, 0, str(error))


def _thumbnail(folder: Path) -> bytes:
    with open_source(folder) as source:
        board = source.read(open_manifest(source.read(MANIFEST)).text("board"))
    jpeg, small = io.BytesIO(), Image.fromarray(flatten(load_picture(board, name="the board")))
    small.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.LANCZOS)
    small.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


@contextmanager
def _as_input_error(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"the board cannot be {what}: {error.strerror}") from None
