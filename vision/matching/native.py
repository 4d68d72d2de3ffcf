"""Kernels that Numba compiles once, and that later processes run without it.

Importing Numba and loading its cache takes a second, which is many times a whole search. So the machine code
is kept as plain object files, and llvmlite alone loads them. In return a kernel cannot allocate, or call
any mathematics but `sqrt`: it takes contiguous arrays, floats and ints, and returns a float, an int or None.
"""

import contextlib
import ctypes
import functools
import os
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, cast

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from vision.matching.compute import Function, Kinds
from vision.matching.inlined import helpers

_SCALARS: dict[object, Any] = {float: ctypes.c_double, int: ctypes.c_int64}
_HERE = Path(__file__).parent
_LOCK = threading.RLock()
_before_compiling: list[Callable[[], object]] = []


def native(function: Function) -> Function:
    """Make a kernel, to be called from Python with positional arguments. It releases the GIL."""
    *takes, gives = function.__annotations__.values()
    arrays = [k for k, kind in enumerate(takes) if kind not in _SCALARS]
    result_type = _SCALARS.get(gives, ctypes.c_void_p)
    loaded: dict[Kinds, Callable[..., int]] = {}

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        kinds = tuple([((a := arguments[k]).dtype.char, a.ndim, a.flags.c_contiguous) for k in arrays])
        if kinds not in loaded:
            with _LOCK:
                loaded[kinds] = loaded.get(kinds) or _load(function, kinds)
        result = result_type()
        if loaded[kinds](ctypes.byref(result), *arguments):
            raise RuntimeError(f"the kernel {function.__name__} failed")
        return result.value

    return cast(Function, call)


@contextlib.contextmanager
def when_compiling(notify: Callable[[], object]) -> Iterator[None]:
    """Within this block, call `notify` the first time that a kernel is not in the cache."""
    _before_compiling.append(notify)
    try:
        yield
    finally:
        with contextlib.suppress(ValueError):
            _before_compiling.remove(notify)


def _load(function: Callable[..., Any], kinds: Kinds) -> Callable[..., int]:
    if not all(is_contiguous for _, _, is_contiguous in kinds):
        raise TypeError(f"the kernel {function.__name__} takes only contiguous arrays")
    arrays = "".join(f"{np.dtype(code).str[1:]}x{dimensions}" for code, dimensions, _ in kinds)
    name = f"{function.__name__.strip('_')}-{zlib.crc32((arrays + _computer()).encode()):08x}.nbc"
    recipe = zlib.crc32(_recipe(function).encode())
    code = _read(name, recipe)
    if code is None:
        while _before_compiling:
            _before_compiling.pop()()
        from vision.matching.compiler import machine_code

        code, stands_alone = machine_code(function, kinds)
        if stands_alone:
            _write(name, recipe, code)
    symbol, entry, body = code.split(b"\n", 2)
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    for part in (bytes.fromhex(entry.decode()), body):
        engine.add_object_file(llvm.ObjectFileRef.from_data(part))
    engine.finalize_object()
    *takes, _ = function.__annotations__.values()
    types = [ctypes.c_void_p, ctypes.c_void_p, *(_SCALARS.get(kind, ctypes.py_object) for kind in takes)]
    enter: Any = ctypes.CFUNCTYPE(ctypes.c_int32, *types)(engine.get_function_address("enter"))
    enter.engine = engine  # It owns the memory that the code lies in.
    return functools.partial(enter, engine.get_function_address(symbol.decode()))


@functools.cache
def _computer() -> str:
    """All that the machine code depends on, but for the kernel itself."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = ""
    with contextlib.suppress(RuntimeError):  # LLVM cannot list them on every system.
        features = llvm.get_host_cpu_features().flatten()
    versions = f"{llvmlite.__version__} {sys.implementation.cache_tag} {object.__basicsize__}"
    return f"{llvm.get_process_triple()} {llvm.get_host_cpu_name()} {features} {versions}"


def _recipe(function: Callable[..., Any]) -> str:
    """The function's code, with every helper and constant that is compiled into it."""
    code = function.__code__
    parts: list[object] = [code.co_code, code.co_consts, code.co_names, function.__annotations__]
    for value in map(function.__globals__.get, code.co_names):
        if isinstance(value, np.ndarray):
            parts.append(value.tobytes())
        elif isinstance(value, int | float | tuple | np.number):
            parts.append(value)
        elif value in helpers:
            parts.append(_recipe(cast(Callable[..., Any], value)))
    return repr([*parts, _compiler_checksum()])


@functools.cache
def _compiler_checksum() -> int:
    return zlib.crc32((_HERE / "compiler.py").read_bytes())


def _folders() -> Iterator[Path]:
    """Where Numba would keep its own cache: as the user says, beside the source, or else with the user."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen) / "zoomin"
        return
    yield _HERE / "__pycache__"
    import platformdirs

    yield platformdirs.user_cache_path("zoomin", appauthor=False)


def _seal(recipe: int, code: bytes) -> bytes:
    return zlib.crc32(code, recipe).to_bytes(4)


def _read(name: str, recipe: int) -> bytes | None:
    """None if the file is missing, damaged or out of date."""
    for folder in _folders():
        with contextlib.suppress(OSError):
            stored = (folder / name).read_bytes()
            if stored[4:] and stored[:4] == _seal(recipe, stored[4:]):
                return stored[4:]
    return None


def _write(name: str, recipe: int, code: bytes) -> None:
    """A half-written file fails its seal, so a full disk or two writers at once do no harm."""
    for folder in _folders():
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(_seal(recipe, code) + code)
            return
