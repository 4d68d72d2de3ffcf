"""What `native` kernels may call. It is compiled into them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from vision.matching.compute import Array, Function

helpers: list[Callable[..., Any]] = []


def helper(function: Function) -> Function:
    """Let kernels call this function. Called from Python, it stays Python."""
    helpers.append(function)
    return function


# What Numba does not turn into single instructions. `compiler` replaces these in kernels.


def count_bits(word: np.uint64) -> int:
    return int(word).bit_count()


def byte_pair(pixels: Array, at: np.uint64) -> np.uint32:
    """Two neighbouring bytes in one load, the first in the low bits."""
    return np.uint32(int(pixels[at]) | int(pixels[at + 1]) << 8)


def prefetch(array: Array, byte: int | np.int64) -> None:
    """Start to fetch this byte of the array from memory. It may lie past the end."""


def row_dot(first: Array, i: int, second: Array, j: int | np.int64) -> int:
    """For rows of 32 signed bytes."""
    return int(first[i].astype(int) @ second[j])
