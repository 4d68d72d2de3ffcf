"""Compiling kernels with `njit(cache=True)`. Only this module of the matcher imports Numba."""

import contextlib
import zlib
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, is_jitted, overload, register_jitable

from vision.matching import instructions

Compiled = Callable[..., Any]
_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy"}
_SCALARS = {float: types.float64, int: types.int64}
_BYTE, _INT = ir.IntType(8), ir.IntType(32)
_OWN_CHECKSUM = zlib.crc32(Path(__file__).read_bytes())
_intrinsic: Callable[[Compiled], Compiled] = intrinsic
_registered: set[Compiled] = set()
_compiled: dict[tuple[Compiled, tuple[Any, ...]], Compiled] = {}


def compile_for(
    function: Compiled, arguments: tuple[Any, ...], helpers: list[Compiled], notify: Callable[[], object]
) -> Compiled:
    """Return the function compiled for such arguments. `notify` is called if the cache lacks it."""
    for each in set(helpers) - _registered:
        register_jitable(forceinline=True, **_OPTIONS)(each)
        _registered.add(each)
    declared = (function.__annotations__.get(name) for name in function.__code__.co_varnames)
    signature = tuple(
        _SCALARS.get(kind) or numba.typeof(value)  # type: ignore[arg-type, no-untyped-call]
        for value, kind in zip(arguments, declared, strict=False)
    )
    if (function, signature) not in _compiled:
        _compiled[function, signature] = _compile(function, signature, notify)
    return _compiled[function, signature]


def _compile(function: Compiled, signature: tuple[Any, ...], notify: Callable[[], object]) -> Compiled:
    # Numba raises RuntimeError where it has no folder to write to, and OSError on a full disk.
    with contextlib.suppress(RuntimeError, OSError):
        cached: Any = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
        if not is_jitted(cached):
            return function  # NUMBA_DISABLE_JIT is set.
        seal = _Seal(function, Path(str(cached.stats.cache_path)))
        if not seal.holds():
            seal.discard()
            notify()
        cached.compile(signature)
        cached.disable_compile()
        if cached.stats.cache_misses:
            seal.renew()
        return cached
    notify()
    return numba.njit([signature], nogil=True, **_OPTIONS)(function)


class _Seal:
    """A checksum of a kernel's cache files and of all the code in them.

    Numba itself notices neither a damaged file, nor an edit outside the kernel's own module.
    """

    def __init__(self, function: Compiled, folder: Path) -> None:
        self._name = f"{Path(function.__code__.co_filename).stem}.{function.__name__}"
        self._path = folder / f"{self._name}.crc"
        self._recipe = zlib.crc32(repr(_recipe(function.__code__, function.__globals__)).encode())

    def holds(self) -> bool:
        return self._path.exists() and self._path.read_bytes() == self._checksum()

    def renew(self) -> None:
        self._path.write_bytes(self._checksum())

    def discard(self) -> None:
        for path in self._files():
            path.unlink(missing_ok=True)

    def _files(self) -> list[Path]:
        return sorted(self._path.parent.glob(f"{self._name}-*.nb[ic]"))

    def _checksum(self) -> bytes:
        contents = b"".join(path.read_bytes() for path in self._files())
        return zlib.crc32(contents, self._recipe ^ _OWN_CHECKSUM).to_bytes(4)


def _recipe(code: CodeType, names: dict[str, Any]) -> list[object]:
    """List the code, with every helper and constant that is compiled into it."""
    parts: list[object] = [code.co_code, code.co_names]
    for value in (*code.co_consts, *map(names.get, code.co_names)):
        if isinstance(value, np.ndarray):
            parts.append(value.tobytes())
        elif isinstance(value, int | float | tuple | np.number):
            parts.append(value)
        elif isinstance(value, CodeType):
            parts.append(_recipe(value, names))
        elif callable(value) and value in _registered:
            parts.append(_recipe(value.__code__, value.__globals__))
    return parts


def _pointer(builder: Any, address: Any, offset: Any, kind: Any) -> Any:
    start = builder.inttoptr(address, _BYTE.as_pointer())
    return builder.bitcast(builder.gep(start, [offset]), kind.as_pointer())


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), arguments)


@_intrinsic
def _count_bits(_typing: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _context, builder, _signature, values: builder.ctpop(values[0])


@_intrinsic
def _byte_pair(_typing: Any, address: Any, at: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        pair = _pointer(builder, values[0], values[1], ir.IntType(16))
        return builder.zext(builder.load(pair, align=1), _INT)

    return types.uint32(types.uintp, types.uint64), build


@_intrinsic
def _prefetch(_typing: Any, address: Any, byte: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> None:
        place = _pointer(builder, values[0], values[1], _BYTE)
        # To read, to keep close, and data.
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), place, _INT(0), _INT(3), _INT(1))

    return types.none(types.uintp, types.int64), build


@_intrinsic
def _row_dot(_typing: Any, first: Any, i: Any, second: Any, j: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        places = (_pointer(builder, values[k], values[k + 1], ir.VectorType(_BYTE, 32)) for k in (0, 2))
        rows = [builder.sext(builder.load(place, align=1), ir.VectorType(_INT, 32)) for place in places]
        return _call(builder, "llvm.vector.reduce.add.v32i32", _INT, builder.mul(*rows))

    return types.int32(types.uintp, types.int64, types.uintp, types.int64), build


def _replace(function: Compiled, body: Compiled) -> None:
    overload(function, jit_options={"forceinline": True}, strict=False)(lambda *_: body)


_replace(instructions.count_bits, lambda word: _count_bits(word))
_replace(instructions.byte_pair, lambda pixels, at: _byte_pair(pixels.ctypes.data, at))
_replace(instructions.prefetch, lambda array, byte: _prefetch(array.ctypes.data, byte))
_replace(instructions.row_dot, lambda a, i, b, j: _row_dot(a.ctypes.data, 32 * i, b.ctypes.data, 32 * j))
