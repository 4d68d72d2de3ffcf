"""Tells a pack's files from any others in its folder or zip."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

from boards.files import is_junk_file
from boards.pack.manifest import MANIFEST, extra_paths, open_manifest, picture_paths
from boards.pack.sources import FolderSource, Source, open_source
from common.errors import InputError


def listed_files(folder: Path) -> set[Path]:
    """Return the files that the folder's manifest names, or none if it has no valid one."""
    try:
        source = FolderSource(folder)
        return {source.file(path) for path in _listed_paths(source)}
    except (InputError, OSError):
        return set()


def pack_holding(path: Path) -> Path | None:
    """Return the folder of the pack that a resolved path is, or is a part of; or None."""
    for folder in (path, *path.parents):
        files = listed_files(folder)
        if files and (path == folder / MANIFEST or any(file.is_relative_to(path) for file in files)):
            return folder
    return None


def is_pack(path: Path) -> bool:
    with suppress(InputError), open_source(path) as source:
        return bool(_listed_paths(source))
    return False


def require_only_a_pack(path: Path) -> None:
    """Raise `InputError` if the path holds a pack and other files too, which replacing it could destroy."""
    if not is_pack(path):
        return
    with open_source(path) as source:
        own = {source.location(name) for name in (MANIFEST, *_listed_paths(source))}
        others = sorted(file for file in source.locations() if file not in own and not _is_junk_path(file))
    if others:
        more = f" and {len(others) - 1} more" if others[1:] else ""
        raise InputError(
            f"{path} holds more than a pack ({str(others[0])!r}{more}), so it is not replaced: "
            "choose another name"
        )


def _listed_paths(source: Source) -> list[str]:
    manifest = open_manifest(source.read(MANIFEST))
    return [*picture_paths(manifest), *extra_paths(manifest).values()]


def _is_junk_path(file: PurePosixPath) -> bool:
    return any(map(is_junk_file, file.parts))
