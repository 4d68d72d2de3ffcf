"""What only a fresh process can show: peak memory, and the time to start."""

import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from benchmarks.matcher.contenders import CONTENDERS, NO_HINTS, SAME_SIZE, Contender, Zoomin
from benchmarks.matcher.trials import timed, warm_up
from vision.loading import Pixels, load_picture

LOAD_AND_PREPARE = (
    "import sys, cv2; from vision.loading import load_picture; from vision.matching import Matcher; "
    "Matcher(load_picture(sys.argv[1]))"
)


def measure_alone(
    contender: type[Contender], board: Pixels, cards: Sequence[Pixels]
) -> dict[str, Any] | None:
    """Times and peak memory for preparing the board and finding the cards. None if the process died."""
    with tempfile.TemporaryDirectory() as folder:
        pictures = Path(folder, "pictures.npz")
        np.savez(pictures, board, *cards)
        done = _python("-m", __name__, contender.name, str(pictures))
    return None if done.returncode else dict(json.loads(done.stdout))


def measure_start(board: Pixels, card: Pixels, repeats: int) -> dict[str, float] | None:
    """Median seconds for `zoomin find`, and for what it cannot avoid. None if one of them failed."""
    with tempfile.TemporaryDirectory() as folder:
        board_file, card_file = str(Path(folder, "board.jpg")), str(Path(folder, "card.png"))
        Image.fromarray(board).save(board_file, quality=95)
        Image.fromarray(card).save(card_file)
        commands = {
            "find": ["-m", "zoomin", "find", board_file, card_file],
            "import_load_prepare": ["-c", LOAD_AND_PREPARE, board_file],
            "import_opencv": ["-c", "import cv2"],
        }
        warm_up(Zoomin)
        times: dict[str, list[float]] = {name: [] for name in [*commands, "load_prepare_warm"]}
        for _ in range(repeats):
            for name, command in commands.items():
                done, seconds = timed(_python, *command)
                if done.returncode:
                    return None
                times[name].append(seconds)
            times["load_prepare_warm"].append(timed(lambda: Zoomin(load_picture(board_file)))[1])
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def _python(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([sys.executable, "-P", *arguments], capture_output=True)


def _peak_megabytes() -> float | None:
    if sys.platform == "linux":  # getrusage would report the parent's peak here.
        status = Path("/proc/self/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows the platform only through elif and else)
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    else:
        return None


def _measure_here(name: str, pictures: str) -> dict[str, float | None]:
    contender = next(contender for contender in CONTENDERS if contender.name == name)
    warm_up(contender)
    idle = _peak_megabytes()
    with np.load(pictures) as saved:
        board, *cards = saved.values()
    prepared, prepare_seconds = timed(contender, board)
    hints = NO_HINTS if contender is Zoomin else SAME_SIZE
    card_seconds = statistics.median(timed(prepared.find, card, hints)[1] for card in cards)
    peak = _peak_megabytes()
    return {
        "prepare_seconds": prepare_seconds,
        "card_seconds": card_seconds,
        "peak_mb": peak,
        "added_mb": peak and idle and peak - idle,
    }


if __name__ == "__main__":
    print(json.dumps(_measure_here(*sys.argv[1:])))
