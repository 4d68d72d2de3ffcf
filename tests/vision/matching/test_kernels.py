"""Compiled code, and its cache on a disk that fails."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numba
import numpy as np
import pytest

from vision.matching import first_search
from vision.matching.board import Board
from vision.matching.compute import Array, kernel
from vision.matching.inlined import byte_pair, count_bits, row_dot
from vision.matching.native import native


def total(values: Array, times: float) -> float:
    result = 0.0
    for k in range(len(values)):
        result += values[k] * times
    return result


def instructions(rows: Array, raw: Array, words: Array, out: Array) -> None:
    out[0], out[1], out[2] = row_dot(rows, 0, rows, 1), byte_pair(raw, np.uint64(3)), count_bits(words[0])


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("compiled", [native, kernel])
@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-40], lambda data: bytes(len(data))])
def test_a_damaged_cache_is_compiled_again(cache, compiled, damage):
    assert compiled(total)(np.arange(4.0), 2.0) == 12
    damaged = {path: damage(path.read_bytes()) for path in cache.rglob("*.nb?")}
    for path, data in damaged.items():
        path.write_bytes(data)
    assert compiled(total)(np.arange(4.0), 2.0) == 12
    assert damaged and all(path.read_bytes() != data for path, data in damaged.items())


@pytest.mark.parametrize("compiled", [native, kernel])
def test_a_full_disk_stops_nothing(cache, monkeypatch, compiled):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    monkeypatch.setattr(os, "replace", refuse)
    assert compiled(total)(np.arange(4.0), 2.0) == 12
    assert not list(cache.rglob("*.nb?"))


def test_the_special_instructions_do_what_their_python_does(cache):
    rows = np.random.default_rng(0).integers(-127, 128, (2, 32), np.int8)
    arrays = (rows, rows.view(np.uint8).ravel(), rows.view(np.uint64).ravel())
    expected, got = np.zeros((2, 3), np.int64)
    instructions(*arrays, expected)
    native(instructions)(*arrays, got)
    assert got.tolist() == expected.tolist()


def test_a_second_process_starts_only_if_a_kernel_is_missing_and_never_outlives_the_search(
    cache, monkeypatch
):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(cv2, "getNumThreads", lambda: 2)
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1])
    for _ in range(2):
        with first_search.compiling_on_two_cores():
            assert native(total)(np.arange(4.0), 2.0) == 12
    native(total)(np.arange(4), 2.0)
    (other,) = started
    assert other.returncode is not None


def test_the_second_process_leaves_the_spots_to_the_first(monkeypatch):
    monkeypatch.setattr(Board, "spots", property(lambda _: pytest.fail("the spots were needed")))
    first_search._search_without_spots()


def test_an_array_with_gaps_is_refused():
    with pytest.raises(TypeError, match="contiguous"):
        native(total)(np.arange(4.0)[::2], 1.0)


def test_a_later_process_searches_without_importing_numba():
    script = (
        "import sys, zoomin; from tests.vision.matching.pictures import busy_board, figure;"
        "board = busy_board(1, 200, 200); index = zoomin.Index(board);"
        "assert index.find(board[:80, :80]) and not index.find(figure());"
        "sys.exit('numba' in sys.modules)"
    )
    assert any(subprocess.run([sys.executable, "-c", script]).returncode == 0 for _ in range(2))
