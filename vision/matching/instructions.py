"""Processor instructions that kernels need and Numba lacks. `jit` puts the real ones in their place."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def count_bits(word: np.uint64) -> int:
    return int(word).bit_count()


def byte_pair(pixels: NDArray[Any], at: np.uint64) -> np.uint32:
    """Load two neighbouring bytes at once, the first in the low bits."""
    return np.uint32(int(pixels[at]) | int(pixels[at + 1]) << 8)


def prefetch(array: NDArray[Any], byte: int | np.int64) -> None:
    """Start to fetch this byte of the array from memory. It may lie past the end."""


def row_dot(first: NDArray[Any], i: int, second: NDArray[Any], j: int | np.int64) -> int:
    """Return the dot product of two rows of 32 signed bytes."""
    return int(first[i].astype(int) @ second[j])
