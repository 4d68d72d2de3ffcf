"""Builds a wheel that holds `zoomin` alone, so that it hides no `games` or `vision` of anybody else's.

The other packages go inside it, and their imports get its prefix. So code reaches them by `from ... import`,
or by a name that it builds from `__name__`.
"""

import re
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

INNER = ("benchmarks", "boards", "common", "games", "rules", "vision", "webapp")
_NAMES = "|".join(INNER)
_FROM = re.compile(rf"\bfrom ((?:{_NAMES})[.\w]* import )".encode())
_OTHER_WAYS = re.compile(rf'(?m)(^ *import |import_module\(f?")({_NAMES})\b'.encode())


class NestPackages(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._staging = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        root, package = Path(self.root), Path(self._staging.name, "zoomin")
        for name in ("zoomin", *INNER):
            for source in (root / name).rglob("*"):
                if source.is_file() and source.parent.name != "__pycache__":
                    target = package / source.relative_to(root / name if name == "zoomin" else root)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(_nested(source))
        build_data["force_include"][str(package)] = "zoomin"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._staging.cleanup()


def _nested(source: Path) -> bytes:
    data = source.read_bytes()
    if source.suffix != ".py":
        return data
    if _OTHER_WAYS.search(data):
        raise ValueError(f"{source} imports one of zoomin's packages in a way that the wheel cannot follow")
    return _FROM.sub(rb"from zoomin.\1", data)
