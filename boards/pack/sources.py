"""Reads the files of a pack from a folder or zip, within size limits and never from outside it."""

import io
import os
import stat
import unicodedata
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from boards.pack.manifest import MANIFEST
from common.errors import InputError

MAX_MEGABYTES = 500
MAX_MANIFEST_MEGABYTES = 20
MAX_ZIP_ENTRIES = 10_000
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


def leads_outside(path: str) -> bool:
    """Return whether a path in a folder or zip would leave it, on any system."""
    relative = PurePosixPath(path.replace("\\", "/"))
    return bool(
        relative.is_absolute() or PureWindowsPath(path).drive or ".." in relative.parts or "\0" in path
    )


def _inside(path: str) -> PurePosixPath:
    if leads_outside(path):
        raise InputError(f"the path {path!r} leads outside the pack")
    return PurePosixPath(path.replace("\\", "/"))


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1_000_000:
        raise InputError(f"the pack unpacks to more than the limit of {MAX_MEGABYTES} MB")


class Source(ABC):
    """A folder or zip that holds a pack's files."""

    _bytes_read = 0

    def read(self, path: str) -> bytes:
        relative = _inside(path)
        size = self._size(relative)
        if size is None:
            raise InputError(f"the file {path!r} is missing from the pack")
        if path == MANIFEST and size > MAX_MANIFEST_MEGABYTES * 1_000_000:
            raise InputError(f"{MANIFEST} is larger than the limit of {MAX_MANIFEST_MEGABYTES} MB")
        self._bytes_read += size
        _check_size(self._bytes_read)
        return self._content(relative)

    @abstractmethod
    def location(self, path: str) -> PurePosixPath:
        """Return where a file of the pack lies, from the top of the folder or zip."""

    @abstractmethod
    def locations(self) -> list[PurePosixPath]:
        """Return every file in the folder or zip, whether or not it is the pack's."""

    @abstractmethod
    def _size(self, path: PurePosixPath) -> int | None: ...

    @abstractmethod
    def _content(self, path: PurePosixPath) -> bytes: ...


class FolderSource(Source):
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        if not os.path.lexists(folder / MANIFEST):
            raise InputError(f"this is not a pack: the folder has no {MANIFEST}")

    def file(self, path: str) -> Path:
        """Return the real path of a file of the pack, with links resolved."""
        real = Path(os.path.realpath(self._folder / _inside(path)))
        if not real.is_relative_to(self._folder):
            raise InputError(f"the link {path!r} leads outside the pack")
        return real

    def location(self, path: str) -> PurePosixPath:
        return _inside(unicodedata.normalize("NFC", path))

    def locations(self) -> list[PurePosixPath]:
        files = (file for file in self._folder.rglob("*") if file.is_symlink() or not file.is_dir())
        names = (file.relative_to(self._folder).as_posix() for file in files)
        return [PurePosixPath(unicodedata.normalize("NFC", name)) for name in names]

    def _size(self, path: PurePosixPath) -> int | None:
        file = self.file(str(path))
        return file.stat().st_size if file.is_file() else None

    def _content(self, path: PurePosixPath) -> bytes:
        return self.file(str(path)).read_bytes()


class ZipSource(Source):
    def __init__(self, archive: zipfile.ZipFile) -> None:
        entries = archive.infolist()
        if len(entries) > MAX_ZIP_ENTRIES:
            raise InputError(f"the zip holds more than the limit of {MAX_ZIP_ENTRIES} files")
        _check_size(sum(entry.file_size for entry in entries))
        self._archive = archive
        self._entries = {_inside(entry_name(entry)): entry for entry in entries if is_file(entry)}
        roots = [
            path.parent for path in self._entries if path.name == MANIFEST and "__MACOSX" not in path.parts
        ]
        if not roots:
            raise InputError(f"this is not a pack: the zip has no {MANIFEST}")
        if len(roots) > 1 and PurePosixPath() not in roots:
            raise InputError(f"the zip holds {len(roots)} packs: unpack it and open them one at a time")
        self._root = min(roots, key=lambda root: len(root.parts))

    def location(self, path: str) -> PurePosixPath:
        return self._root / _inside(unicodedata.normalize("NFC", path))

    def locations(self) -> list[PurePosixPath]:
        return list(self._entries)

    def _entry(self, path: PurePosixPath) -> zipfile.ZipInfo | None:
        return self._entries.get(self.location(str(path)))

    def _size(self, path: PurePosixPath) -> int | None:
        entry = self._entry(path)
        return entry.file_size if entry else None

    def _content(self, path: PurePosixPath) -> bytes:
        entry = self._entry(path)
        assert entry is not None
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise InputError("the zip is locked with a password: unpack it first")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise InputError(f"{str(path)!r} is a link, which a zipped pack may not hold")
        # Only these two can be stopped at the declared size, should a header lie about it.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("the zip uses an unusual compression: unpack it first")
        with self._archive.open(entry) as stream:
            return stream.read(entry.file_size)


def is_file(entry: zipfile.ZipInfo) -> bool:
    """Return whether a zip entry is a file. Before Python 3.12, `is_dir` fails on one with no name."""
    return bool(entry.filename) and not entry.is_dir()


def entry_name(entry: zipfile.ZipInfo) -> str:
    """Return a zip entry's name in NFC. macOS writes decomposed UTF-8 without setting the UTF-8 flag."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


@contextmanager
def open_source(pack: Path | bytes) -> Iterator[Source]:
    """Open a folder, a zip file or a zip's bytes. Every fault in it, now or on reading, is an InputError."""
    try:
        if isinstance(pack, Path) and pack.is_dir():
            yield FolderSource(pack)
            return
        if isinstance(pack, Path) and not pack.is_file():
            raise InputError("there is no such pack")
        with zipfile.ZipFile(pack if isinstance(pack, Path) else io.BytesIO(pack)) as archive:
            yield ZipSource(archive)
    except InputError:
        raise
    except ZIP_FAULTS:
        raise InputError("this is not a pack: it is not a zip, or a damaged or cut-off one") from None
    except OSError as error:
        raise InputError(f"the pack cannot be read: {error.strerror or error}") from None
