"""Writes the commands' output files safely.

An output is written whole or not at all, never over an input or into a pack that is being read, and over a
file that zoomin did not write, or that is read-only, only with `--force`.
"""

import argparse
import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from boards.files import atomic_path
from boards.pack import Pack, check_target, write_pack
from boards.pack.contents import pack_holding, require_only_a_pack
from common.errors import InputError
from zoomin.commands.marks import is_marked

Inputs = Iterable[str | Path | None]


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that zoomin did not write")


class Output:
    """A file that a command will write. Making one raises `InputError` if it may not be written.

    `inputs` are the files and packs that the command reads. With `suffixes`, the name must end in one.
    """

    def __init__(
        self,
        path: Path,
        inputs: Inputs,
        *,
        force: bool,
        suffixes: Sequence[str] = (),
        make_folder: bool = False,
    ) -> None:
        self.path, self._force = path, force
        _refuse_inputs(path, inputs)
        if suffixes and path.suffix.lower() not in suffixes and not path.is_dir():
            raise InputError(f"{path} must end in {'one of ' * (len(suffixes) > 1)}{', '.join(suffixes)}")
        self._check_replaceable()
        folder = _real(path).parent
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        if not (make_folder or folder.is_dir()):
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise InputError(f"cannot write {path}: {nearest} is not a folder open to writing")

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Yield a path to write to, which becomes the output if the block ends well."""
        file = _real(self.path)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with atomic_path(file, self.path.suffix) as draft:
                yield draft
                self._check_replaceable()  # Another program may have written there meanwhile.
        except BrokenPipeError:  # That is stdout's fault, not this file's.
            raise
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {(error.strerror or str(error)).lower()}") from error

    def write(self, data: bytes) -> None:
        with self.writing() as draft:
            draft.write_bytes(data)

    def _check_replaceable(self) -> None:
        if not self.path.exists():
            return
        if not self.path.is_file():
            kind = "a folder" if self.path.is_dir() else "no ordinary file"
            raise InputError(f"{self.path} is {kind}: name the file to write")
        if self._force:
            return
        status = self.path.stat()
        if not status.st_mode & stat.S_IWUSR:  # Renaming a draft over it would ignore that.
            raise InputError(f"{self.path} is read-only: choose another name, or replace it with --force")
        if status.st_size and not is_marked(self.path):
            raise InputError(
                f"{self.path} already exists, and zoomin did not write it: "
                "choose another name, or replace it with --force"
            )


class PackOutput:
    """A pack that a command will write. Making one raises `InputError` if it may not be written.

    A pack may hold hours of corrections, so replacing one always takes `force`.
    """

    def __init__(self, path: str, inputs: Inputs, *, force: bool) -> None:
        self.path, self._force = path, force
        _refuse_inputs(Path(path), inputs)
        self._check_replaceable()

    def write(self, pack: Pack) -> None:
        self._check_replaceable()
        write_pack(pack, self.path, overwrite=self._force)

    def _check_replaceable(self) -> None:
        require_only_a_pack(Path(self.path))
        check_target(self.path, overwrite=self._force)


def _refuse_inputs(output: Path, inputs: Inputs) -> None:
    """Refuse an output that is an input, holds one, or lies in the pack that one belongs to."""
    target, looked_in = _real(output), set()
    for source in (_real(Path(name)) for name in inputs if name and Path(name).exists()):
        # A folder is read with all that lies in it.
        if target.exists() and (_lies_in(source, target) or _lies_in(target, source)):
            raise InputError(f"writing {output} would overwrite what this command reads: choose another name")
        folder = source if source.is_dir() else source.parent
        if folder not in looked_in and (pack := pack_holding(source)):
            looked_in.add(folder)  # A deck's cards share a folder, and its manifest is slow to read.
            if _lies_in(target, pack):
                raise InputError(f"{output} lies in the pack that is being read: choose a place outside it")


def _lies_in(path: Path, other: Path) -> bool:
    """Return whether `path` is `other` or lies inside it, whatever links or letter case name them."""
    return any(each.exists() and each.samefile(other) for each in (path, *path.parents))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
