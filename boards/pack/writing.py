"""Writes a pack atomically: at every instant, its path holds the whole old pack or the whole new one."""

import io
import os
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

from boards.files import UNFINISHED, is_junk_file, rename_with_retries, unfinished_name, write_atomically
from boards.pack.contents import is_pack, listed_files, require_only_a_pack
from boards.pack.manifest import MANIFEST, pack_files
from boards.pack.model import Pack
from common.errors import InputError


def pack_to_zip(pack: Pack) -> bytes:
    """Return the pack as a zip file. Equal packs give equal bytes."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for path, data in pack_files(pack).items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return zipped.getvalue()


def check_target(path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Refuse a path that `write_pack` would refuse, so that callers learn it before any long work."""
    target = Path(path)
    try:
        if not target.exists():
            parent = next(folder for folder in target.absolute().parents if folder.exists())
            if not parent.is_dir() or not os.access(parent, os.W_OK):
                raise InputError(f"{target} cannot be written: {parent} is not a folder open to writing")
        elif not _is_empty(target):
            if not is_pack(target):
                raise InputError(f"{target} already exists and is not a pack: choose another name")
            if target.is_file():
                require_only_a_pack(target)
            if not overwrite:
                raise InputError(f"{target} already exists: choose another name, or replace it with --force")
    except OSError as error:
        raise InputError(f"{target} cannot be written: {error.strerror}") from None


def write_pack(pack: Pack, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write a zip if the path ends in `.zip`, else a folder.

    Only a pack is ever overwritten. Other files in its folder stay, and a zip that holds any is refused.
    """
    check_target(path, overwrite=overwrite)
    target = Path(path).resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.is_dir():
            _write_into_folder(pack, target)
        elif target.is_file() or target.suffix.lower() == ".zip":
            write_atomically(target, pack_to_zip(pack))
        else:
            _write_new_folder(pack, target)
    except OSError as error:
        raise InputError(f"{os.fspath(path)} was not written: {error.strerror or error}") from None


def clear_unfinished(folder: Path) -> None:
    """Remove half-written packs. One that was complete but not yet renamed is recovered."""
    for leftover in folder.glob(f"{UNFINISHED}*/"):
        if (leftover / MANIFEST).is_file():  # It is written last.
            with suppress(OSError):
                rename_with_retries(leftover, folder / leftover.name.replace(UNFINISHED, "recovered-"))
        else:
            shutil.rmtree(leftover, ignore_errors=True)


def _is_empty(target: Path) -> bool:
    if target.is_dir():
        return all(is_junk_file(entry.name) for entry in target.iterdir())
    return target.is_file() and target.stat().st_size == 0


def _write_files(folder: Path, files: dict[str, bytes]) -> None:
    for path, data in files.items():
        file = folder / path
        if not file.parent.resolve().is_relative_to(folder):
            raise PermissionError(f"{file.parent.name} is a link that leads outside the pack")
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, data)


def _write_new_folder(pack: Pack, target: Path) -> None:
    unfinished = target.with_name(unfinished_name())
    try:
        _write_files(unfinished, pack_files(pack))
    except BaseException:
        shutil.rmtree(unfinished, ignore_errors=True)
        raise
    try:
        rename_with_retries(unfinished, target)
    except OSError as error:
        raise InputError(
            f"the board is kept in {unfinished}, which could not be renamed to {target.name}: "
            f"{error.strerror or error}"
        ) from None


def _write_into_folder(pack: Pack, folder: Path) -> None:
    """Replace the pack in an existing folder.

    Replacing `pack.json` is the commit, since no portable call swaps two folders. Files that change go to a
    side folder first. Once the manifest points there, their usual names are free.
    """
    files = pack_files(pack)
    old_files, side = listed_files(folder), unfinished_name()
    unchanged = {
        path
        for path, data in files.items()
        if (file := folder / path) in old_files and file.is_file() and file.read_bytes() == data
    }

    def write(some: dict[str, bytes]) -> None:
        _write_files(folder, {path: data for path, data in some.items() if path not in unchanged})

    moved = {path: f"{side}/{path}" for path in files.keys() - unchanged - {MANIFEST}}
    try:
        write(pack_files(pack, moved))
        # A usual name may be taken by a file that is not the pack's. The side folder then stays in use.
        if moved and not any(_is_foreign(folder / path, files[path], old_files) for path in moved):
            with suppress(OSError):  # the new pack is whole already; the rest only tidies
                write(files)
    finally:
        kept = listed_files(folder)
        strays = (file for file in folder.rglob(f"{UNFINISHED}*") if file.is_file())
        for file in {*old_files, *strays} - kept:
            with suppress(OSError):
                file.unlink()
        for leftover in {folder / side, *folder.glob(f"{UNFINISHED}*/")}:
            if not any(file.is_relative_to(leftover) for file in kept):
                shutil.rmtree(leftover, ignore_errors=True)


def _is_foreign(file: Path, data: bytes, old_files: set[Path]) -> bool:
    """Return whether writing `data` there would destroy a file that the old pack did not list."""
    return file not in old_files and file.is_file() and file.read_bytes() != data
