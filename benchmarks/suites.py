"""The suites that `zoomin bench` can run. Each is a folder whose `suite` has `run(options) -> Report`."""

import importlib
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from benchmarks.report import Report
from common.errors import InputError

SUITES = ("matcher", "importing", "referee", "rooms", "faults", "trainer", "zoomies")
FOLDERS = {"trainer": "practice"}  # Any other suite's folder has the suite's name.


@dataclass(frozen=True)
class Options:
    full: bool = False  # False is the quick form, which takes under a minute.
    data: Path | None = None
    seed: int = 0
    count: int | None = None  # Cases of each kind, instead of the suite's own number.
    only: tuple[str, ...] = ()  # Parts of the suite; none means all.
    board: Path | None = None
    cards: tuple[Path, ...] = ()

    def cases(self, *, quick: int, full: int) -> int:
        return self.count or (full if self.full else quick)

    def real_pictures(self, folder: str) -> Path | None:
        """That folder of `--data`, if it is there."""
        return self.data / folder if self.data and (self.data / folder).is_dir() else None

    def parts(self, known: tuple[str, ...]) -> tuple[str, ...]:
        for part in self.only:
            if part not in known:
                raise InputError(f"--only: there is no part {part!r}; choose from {', '.join(known)}")
        return self.only or known


def progress_bar(name: str, steps: int) -> "tqdm[NoReturn]":
    """On stderr. Where that is a file, it gets a line now and then and not a flood."""
    layout = "{desc:<46.46} {percentage:3.0f}%|{bar}| {elapsed}"
    pause = 0.1 if sys.stderr.isatty() else 10
    return tqdm(desc=name, total=steps, bar_format=layout, mininterval=pause, leave=False)


def run_suite(name: str, options: Options) -> Report:
    try:
        suite = importlib.import_module(f"{__package__}.{FOLDERS.get(name, name)}.suite")
    except ModuleNotFoundError as error:
        if error.name != "psutil":
            raise
        advice = '`python run.py peers`, or `pip install ".[bench]"`'
        raise InputError(f"the {name} suite needs the bench extra: {advice}") from None
    report: Report = suite.run(options)
    return report
