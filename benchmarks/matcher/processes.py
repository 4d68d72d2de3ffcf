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

from benchmarks.matcher.cases import ANY, UPRIGHT, cut_card, present_cases
from benchmarks.matcher.contenders import CONTENDERS, NO_HINTS, SAME_SIZE, Contender, Zoomin
from benchmarks.matcher.trials import timed, warm_up
from vision.loading import Pixels, load_picture

# What a user would write without zoomin. In grey it is quicker, and cannot tell colours apart.
_READ = "import sys, cv2\nboard, card = (cv2.imread(path, {}) for path in sys.argv[1:])\n"
_MATCH = "print(cv2.minMaxLoc(cv2.matchTemplate(board, card, cv2.TM_CCOEFF_NORMED)))"
_SCRIPTS = {
    "match_template": _READ.format("cv2.IMREAD_COLOR") + _MATCH,
    "match_template_grey": _READ.format("cv2.IMREAD_GRAYSCALE") + _MATCH,
    "read": _READ.format("cv2.IMREAD_COLOR"),
}


def measure_alone(
    contender: type[Contender], board: Pixels, cards: Sequence[Pixels]
) -> dict[str, Any] | None:
    """Times and peak memory for preparing the board and finding the cards. None if the process died."""
    with tempfile.TemporaryDirectory() as folder:
        pictures = Path(folder, "pictures.npz")
        np.savez(pictures, board, *cards)
        done = _python("-m", __name__, contender.name, str(pictures))
    return None if done.returncode else dict(json.loads(done.stdout))


def measure_start(board: Pixels, seed: int, repeats: int) -> dict[str, float] | None:
    """Median seconds for `zoomin find` and for the scripts, run by turns. None if one of them failed."""
    with tempfile.TemporaryDirectory() as folder:
        scan, exact, upright, turned = (
            str(Path(folder, name)) for name in ("board.jpg", "exact.png", "upright.png", "turned.png")
        )
        Image.fromarray(board).save(scan, quality=95)
        (plain,), (free,) = (present_cases(board, 1, seed, cut) for cut in (UPRIGHT, ANY))
        crop = cut_card(load_picture(scan), plain.truths[0], *plain.card.shape[1::-1])
        for file, card in ((exact, crop), (upright, plain.card), (turned, free.card)):
            Image.fromarray(card).save(file)
        find = ["-m", "zoomin", "find", scan]
        commands = {
            "find_exact": [*find, exact],
            "find_upright": [*find, upright, "--angle", "0", "--scale", "1"],
            "find_turned": [*find, turned],
            **{name: ["-c", script, scan, upright] for name, script in _SCRIPTS.items()},
        }
        warm_up(Zoomin)
        times: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(repeats):
            for name, command in commands.items():
                done, seconds = timed(_python, *command)
                if done.returncode:
                    return None
                times[name].append(seconds)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def _python(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    """Run it beside this package, so that it imports this very zoomin, installed or not."""
    return subprocess.run([sys.executable, *arguments], capture_output=True, cwd=Path(__file__).parents[2])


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
