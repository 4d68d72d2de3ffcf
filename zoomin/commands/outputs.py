"""Files that a command draws: checked before the work, and written whole or not at all."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from vision.errors import InputError

PLOT_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".pdf")


def check_output(flag: str, path: Path, suffixes: Sequence[str], inputs: Sequence[str]) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{flag} {path} must end in one of {', '.join(suffixes)}")
    if not path.parent.is_dir():
        raise InputError(f"{flag} {path}: there is no folder {path.parent}")
    if path.exists() and any(Path(name).exists() and path.samefile(name) for name in inputs):
        raise InputError(f"{flag} {path} would overwrite one of the files being read")


def save_plot(picture: Image.Image, path: Path) -> None:
    """Beside the path first, so that a full disk leaves neither a stump nor a spoilt older plot."""
    partial = path.with_name(f".{os.getpid()}-plot{path.suffix}")
    try:
        picture.save(partial)
        partial.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {(error.strerror or str(error)).lower()}") from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
