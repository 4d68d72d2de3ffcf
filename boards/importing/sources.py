"""Listing the pictures in the files, folders, zips and PDFs that a user brings."""

import io
import os
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from PIL import Image, ImageSequence

from boards.importing.pdf import card_pages, open_pdf, render_page
from boards.pack.sources import ZIP_FAULTS, entry_name, is_file, leads_outside
from common.errors import InputError
from vision.loading import Pixels, load_picture

MAX_PICTURES = 500
MAX_FILE_MEGABYTES = 300
MAX_ZIP_MEGABYTES = 1000
_TIFF_SIGNATURES = (b"II*\0", b"MM\0*")
_CARD_DPI = 200
_LITTER = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r"}
# What phones and photo libraries export beside a photograph: its edits, its Live Photo, its location.
_SIDECARS = (".aae", ".xmp", ".mov", ".json")
_ZIP_FAULTS = (*ZIP_FAULTS, OSError)


@dataclass(frozen=True)
class Source:
    """One photograph or page. `load` gives RGB or RGBA, or raises an InputError that names it."""

    name: str
    load: Callable[[], Pixels]
    stem: str = ""
    """The file's own name, without its folder or suffix."""


def list_sources(paths: Sequence[Path], without: Sequence[Path] = ()) -> tuple[list[Source], list[str]]:
    """Return the pictures, not yet loaded, and a line for each file that cannot be used.

    `without` are the board's files, which often lie in the same folder as the cards'.
    """
    sources: list[Source] = []
    problems = []
    for file in (file for path in paths for file in _files(path)):
        try:
            is_board = file.exists() and any(each.exists() and file.samefile(each) for each in without)
            if not is_board or is_pdf(file):
                sources += _in_file(file)
        except InputError as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(f"{_shown(file.name)} cannot be read: {(error.strerror or str(error)).lower()}")
        if len(sources) + len(problems) > MAX_PICTURES:
            raise InputError(
                f"there are more pictures and pages than the limit of {MAX_PICTURES} in one import"
            )
    if not sources:
        raise InputError(
            summary(problems) if problems else "there are no pictures of cards in what was given"
        )
    return sources, problems


def summary(problems: Sequence[str]) -> str:
    return problems[0] + (f" (and {len(problems) - 1} more like it)" if len(problems) > 1 else "")


def is_pdf(file: Path) -> bool:
    return file.is_file() and _is_pdf(_head(file))


def _is_pdf(head: bytes) -> bool:
    return b"%PDF-" in head[:1024]


def _head(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(1024)


def _shown(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)[-100:]


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _LITTER or name.lower().endswith(_SIDECARS)


def _naturally(name: str) -> list[tuple[str, int]]:
    """Return a sort key that puts page-2 before page-10."""
    return [(text, int(digits or -1)) for text, digits in re.findall(r"([^0-9]*)([0-9]{0,18})", name.lower())]


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        if path.name.lower() not in {*_LITTER, ".ds_store"} and not path.name.startswith("._"):
            yield path
        return
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted((name for name in subfolders if not _is_litter(name)), key=_naturally)
        yield from (Path(folder, name) for name in sorted(names, key=_naturally) if not _is_litter(name))


def _in_file(file: Path) -> list[Source]:
    name = _shown(file.name)
    if not file.is_file():
        raise InputError(f"{_shown(str(file))}: no such file")
    head = _head(file)
    if head.startswith(b"PK"):
        return _in_zip(file, name)
    if _is_pdf(head):
        return _pages(lambda: file, name)
    if head.startswith(_TIFF_SIGNATURES):
        return _tiff_pages(file.read_bytes, name)
    return [replace(_picture(lambda: file, name), stem=_shown(file.stem))]


def _picture(read: Callable[[], Path | bytes], name: str) -> Source:
    return Source(name, lambda: load_picture(read(), name=name))


def _tiff_pages(read: Callable[[], bytes], name: str) -> list[Source]:
    """Return a source for each page of a TIFF, as a scanner saves a stack of sheets in one."""

    def load(index: int) -> Pixels:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(read()), formats=["TIFF"]) as pages,
        ):
            pages.seek(index)
            return load_picture(pages, name=f"{name}, page {index + 1}")

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(read()), formats=["TIFF"]) as pages,
        ):
            count = sum(1 for _ in islice(ImageSequence.Iterator(pages), MAX_PICTURES + 1))
    except Exception:  # Read as one picture, it is refused with the reason.
        count = 1
    later = (Source(f"{name}, page {index + 1}", partial(load, index)) for index in range(1, count))
    return [_picture(read, name), *later]


def _pages(read: Callable[[], Path | bytes], name: str) -> list[Source]:
    def load(index: int) -> Pixels:
        with open_pdf(read(), name) as document:
            return render_page(document, index, _CARD_DPI)

    with open_pdf(read(), name) as document:
        return [Source(f"{name}, page {index + 1}", partial(load, index)) for index in card_pages(document)]


def _in_zip(file: Path, name: str) -> list[Source]:
    """Return the pictures in a zip, without unpacking it onto the disk."""
    try:
        with zipfile.ZipFile(file) as archive:
            entries = [entry for entry in archive.infolist() if is_file(entry)]
    except _ZIP_FAULTS:
        raise InputError(f"{name} is a cut-off or damaged zip") from None
    if sum(entry.file_size for entry in entries) > MAX_ZIP_MEGABYTES * 10**6:
        raise InputError(f"{name} unpacks to more than the limit of {MAX_ZIP_MEGABYTES} MB")
    sources = []
    for entry in sorted(entries, key=lambda entry: _naturally(entry.filename)):
        path = PurePosixPath(entry.filename.replace("\\", "/"))
        inner = f"{_shown(entry_name(entry))} in {name}"
        if leads_outside(entry.filename):
            raise InputError(f"the path {inner} leads outside the zip's folder")
        if entry.flag_bits & 1:
            raise InputError(f"{name} is locked with a password: unpack it first")
        if not any(map(_is_litter, path.parts)):
            found = _in_entry(partial(_unzip, file, entry, inner), inner, path.suffix.lower())
            stem = _shown(PurePosixPath(entry_name(entry)).stem) if len(found) == 1 else ""
            sources += [replace(source, stem=stem) for source in found]
    return sources


def _in_entry(read: Callable[[], bytes], name: str, suffix: str) -> list[Source]:
    def first_page() -> Pixels:
        return _pages(read, name)[0].load()

    if suffix != ".pdf":
        return _tiff_pages(read, name) if suffix in (".tif", ".tiff") else [_picture(read, name)]
    try:
        return _pages(read, name)
    except InputError:
        return [Source(name, first_page)]  # fails again in its turn, and the zip's other files go on


def _unzip(file: Path, entry: zipfile.ZipInfo, name: str) -> bytes:
    if entry.file_size > MAX_FILE_MEGABYTES * 10**6:
        raise InputError(f"{name} unpacks to more than the limit of {MAX_FILE_MEGABYTES} MB for one file")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} has an unusual compression: unpack the zip first")
    try:
        with zipfile.ZipFile(file) as archive, archive.open(entry) as stream:
            return stream.read(entry.file_size)
    except _ZIP_FAULTS:
        raise InputError(f"{name} is damaged") from None
