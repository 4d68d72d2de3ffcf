"""Compiled code, and its cache on a disk that fails."""

import errno
import os
import runpy
import subprocess
import sys
import tempfile

import numba
import numpy as np
import pytest

from vision.matching.compute import Array, kernel, when_compiling
from vision.matching.instructions import byte_pair, count_bits, prefetch, row_dot

SOURCE = """
from vision.matching.compute import kernel

@kernel
def total(values, times: float):
    result = 0.0
    for k in range(len(values)):
        result += weighed(values[k]) * times
    return result
"""
HELPER = "from vision.matching.compute import helper\nWEIGHT = {}\nweighed = helper(lambda x: x * WEIGHT)"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def load(cache, tmp_path):
    """Make a kernel anew, as another process would. Its helper is in another module."""
    (tmp_path / "sums.py").write_text(SOURCE)

    def load(weight=1):
        names = {"__name__": "helper"}
        exec(HELPER.format(weight), names)
        return runpy.run_path(str(tmp_path / "sums.py"), {"weighed": names["weighed"]}, __name__)["total"]

    return load


def compiles(total, expected=12):
    calls = []
    with when_compiling(lambda: calls.append(1)):
        assert total(np.arange(4.0), 2.0) == expected
    return bool(calls)


def refuse(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def python(script, **environment):
    subprocess.run([sys.executable, "-c", script], env=os.environ | environment, check=True)


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-40], lambda data: data[:200] + bytes(99) + data[299:]]
)
def test_a_damaged_cache_is_compiled_again(cache, load, damage):
    assert compiles(load())
    (path,) = cache.rglob("*.nbc")
    path.write_bytes(damage(path.read_bytes()))
    assert compiles(load())
    assert not compiles(load())


def test_an_edit_to_a_helper_in_another_module_is_compiled(load):
    assert compiles(load())
    assert compiles(load(weight=2), expected=24)


@pytest.mark.parametrize("call", [(os, "replace"), (tempfile, "TemporaryFile")], ids=["full", "read-only"])
def test_a_disk_that_takes_nothing_stops_nothing(cache, load, monkeypatch, call):
    monkeypatch.setattr(*call, refuse)
    assert compiles(load())
    assert not list(cache.rglob("*.nb?"))


def test_a_kernel_takes_any_kind_of_array_and_number(load):
    total = load()
    assert [total(np.arange(4), 2), total(np.arange(4), 0.5), total(np.arange(4.0)[::2], 1)] == [12, 3, 2]


FORKING = """
import multiprocessing, threading
import numpy as np
from vision.matching.compute import kernel, when_compiling

@kernel
def total(values, factor):
    return values.sum() * factor

began = threading.Event()
with when_compiling(began.set):
    thread = threading.Thread(target=total, args=(np.arange(4.0), 2.0))
    thread.start()
    began.wait()
child = multiprocessing.get_context("fork").Process(target=total, args=(np.arange(4), 2.0))
child.start()
thread.join()
child.join(60)
code = child.exitcode
child.kill()
assert code == 0
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_during_a_compile_can_compile(tmp_path):
    """It has a process of its own, because libraries that other tests load can hang in any fork."""
    (program := tmp_path / "forking.py").write_text(FORKING)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    subprocess.run([sys.executable, program], env=environment, check=True, timeout=120)


def instructions(rows: Array, raw: Array, words: Array, out: Array) -> None:
    prefetch(raw, 1000)
    out[0], out[1], out[2] = row_dot(rows, 0, rows, 1), byte_pair(raw, np.uint64(3)), count_bits(words[0])


def test_the_special_instructions_do_what_their_python_does(cache):
    rows = np.random.default_rng(0).integers(-127, 128, (2, 32), np.int8)
    arrays = (rows, rows.view(np.uint8).ravel(), rows.view(np.uint64).ravel())
    expected, got = np.zeros((2, 3), np.int64)
    instructions(*arrays, expected)
    kernel(instructions)(*arrays, got)
    assert got.tolist() == expected.tolist()


def test_an_index_is_built_without_importing_numba():
    python(
        "import sys, zoomin; from tests.vision.matching.pictures import busy_board;"
        "zoomin.Index(busy_board(1, 200, 200)); assert 'numba' not in sys.modules"
    )


def test_a_search_works_with_the_compiler_turned_off():
    python(
        "import zoomin; from tests.vision.matching.pictures import busy_board, cut, distance;"
        "board = busy_board(1, 120, 120);"
        "assert distance(zoomin.Index(board).find(cut(board, 60, 60, 60, 30)), 60, 60) < 1",
        NUMBA_DISABLE_JIT="1",
        PYTHONWARNINGS="error::RuntimeWarning",
    )
