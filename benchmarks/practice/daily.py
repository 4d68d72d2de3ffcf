"""Whether unlike computers make the same daily board. Each is played by a process with its own settings."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from typing import Any

from boards.generator import generate_pack
from games.practice.web import daily

FIRST_DAY = date(2030, 1, 1)
COMPUTERS = {
    "one thread": {"OPENCV_FOR_THREADS_NUM": "1", "PYTHONHASHSEED": "1"},
    "five threads": {"OPENCV_FOR_THREADS_NUM": "5", "PYTHONHASHSEED": "2"},
    "no AVX or FMA": {
        "OPENCV_FOR_THREADS_NUM": "2",
        "PYTHONHASHSEED": "3",
        "OPENCV_CPU_DISABLE": "AVX2,AVX,FMA3,FP16",
        "NPY_DISABLE_CPU_FEATURES": "X86_V3",
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA",
        "NUMBA_CPU_NAME": "generic",
    },
}


def compare(days: int, seed: int) -> dict[str, Any]:
    """For each computer, on how many of the days each thing was the same as on the first."""
    dates = [(FIRST_DAY + timedelta(seed * days + number)).isoformat() for number in range(days)]
    made = {name: _made_with(settings, dates) for name, settings in COMPUTERS.items()}
    first, *others = made
    return {
        "days": days,
        "same": {
            name: {
                what: sum(a[what] == b[what] for a, b in zip(made[first], made[name], strict=True))
                for what in made[first][0]
            }
            for name in others
        },
    }


def _made_with(settings: dict[str, str], dates: list[str]) -> list[dict[str, object]]:
    command = [sys.executable, "-c", f"import {__name__} as it; it.print_boards({dates})"]
    with tempfile.TemporaryDirectory() as empty:  # The user's own folder may have a `boards` in it.
        output = subprocess.check_output(command, env=os.environ | settings, cwd=empty)
    return [json.loads(line) for line in output.splitlines()]


def print_boards(dates: list[str]) -> None:
    for day in map(date.fromisoformat, dates):
        pack = generate_pack(daily.seed_of(day), daily.theme_of(day))
        marks = {
            "Board's pixels": hashlib.sha256(pack.board.pixels.tobytes()).hexdigest(),
            "The day's ten": [(card.name, card.zone) for card in daily.cards_of(pack, day)],
            "All cards": sorted(str(card.name) for card in pack.cards),
            "Their colours": sorted((str(card.name), card.colour) for card in pack.cards),
        }
        print(json.dumps(marks))
