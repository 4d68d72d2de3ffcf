"""Compiling on two cores. Numba compiles one kernel at a time in a process, so this takes a second one."""

import contextlib
import os
import sys
from collections.abc import Iterator

import cv2
import numpy as np

from vision.matching.matcher import Matcher
from vision.matching.native import when_compiling


@contextlib.contextmanager
def compiling_on_two_cores() -> Iterator[None]:
    """If kernels are missing, another process fills the cache with those that a search needs last.

    Nothing waits for it: whatever it has not finished in time is compiled here as usual.
    """
    with contextlib.ExitStack() as stack:

        def start() -> None:
            import subprocess

            environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            with contextlib.suppress(OSError):
                other = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__], env=environment, stderr=subprocess.DEVNULL
                )
                stack.enter_context(other)
                stack.callback(other.kill)

        if cv2.getNumThreads() > 1:
            stack.enter_context(when_compiling(start))
        yield


def _search_without_spots() -> None:
    """The spots' kernels come first in a search, and take about as long to compile as all the others."""
    board = cv2.resize(np.random.default_rng(0).integers(0, 256, (20, 20, 3), np.uint8), (160, 160))
    Matcher(board, lazily=True).find(board[40:120, 40:120], angles=(0, 0), scales=(1, 1))


if __name__ == "__main__":
    _search_without_spots()
