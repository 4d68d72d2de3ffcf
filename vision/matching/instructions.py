"""Processor instructions that kernels need and Numba lacks. `jit` puts the real ones in their place."""

import numpy as np

from vision.matching.compute import Array


def count_bits(word: np.uint64) -> int:
    return int(word).bit_count()


def byte_pair(pixels: Array, at: np.uint64) -> np.uint32:
    """Load two neighbouring bytes at once, the first in the low bits."""
    return np.uint32(int(pixels[at]) | int(pixels[at + 1]) << 8)


def prefetch(array: Array, byte: int | np.int64) -> None:
    """Start to fetch this byte of the array from memory. It may lie past the end."""


def row_dot(first: Array, i: int, second: Array, j: int | np.int64) -> int:
    """Return the dot product of two rows of 32 signed bytes."""
    return int(first[i].astype(int) @ second[j])
