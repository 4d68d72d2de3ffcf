"""Turning a `native` kernel into object code. Only this module of the matcher imports Numba."""

import gc
import re
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, register_jitable, type_callable

from vision.matching.compute import NUMBA_OPTIONS, Kinds
from vision.matching.inlined import byte_pair, count_bits, helpers, prefetch, row_dot

# With no runtime, the code refers to nothing of Numba's.
_OPTIONS: dict[str, Any] = NUMBA_OPTIONS | {
    "_nrt": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
_SCALARS = {float: types.float64, int: types.int64, None: types.void}
_WORD, _INT = ir.IntType(64), ir.IntType(32)
_registered: set[Callable[..., Any]] = set()


def machine_code(function: Callable[..., Any], kinds: Kinds) -> tuple[bytes, bool]:
    """Lines of the kernel's symbol, its entry's code and its own; and whether that runs without Numba."""
    for each in set(helpers) - _registered:
        register_jitable(forceinline=True, **_OPTIONS)(each)
        _registered.add(each)
    arrays = (types.Array(numba.from_dtype(np.dtype(code)), count, "C") for code, count, _ in kinds)
    *takes, gives = (_SCALARS.get(kind) or next(arrays) for kind in function.__annotations__.values())
    was_collecting = gc.isenabled()
    gc.disable()  # The collector would take a tenth of the time.
    try:
        dispatcher: Any = numba.njit(gives(*takes), **_OPTIONS)(function)
    finally:
        if was_collecting:
            gc.enable()
    (compiled,) = dispatcher.overloads.values()
    _, _, (body, _) = compiled.library.serialize_using_object_code()
    stands_alone = not re.search(r"^declare .* @(?!llvm\.)", compiled.library.get_llvm_str(), re.MULTILINE)
    lines = (compiled.fndesc.mangled_name.encode(), _entry(takes).hex().encode(), body)
    return b"\n".join(lines), stands_alone


def _entry(takes: list[Any]) -> bytes:
    """Code for `enter(kernel, result, *arguments)`, which spreads each NumPy array as Numba passes it."""
    module = ir.Module()
    given = [ir.DoubleType() if kind == types.float64 else _WORD for kind in takes]
    enter = ir.Function(module, ir.FunctionType(_INT, [_WORD, _WORD, *given]), "enter")
    builder = ir.IRBuilder(enter.append_basic_block())

    def word(address: Any, offset: int) -> Any:
        return builder.load(builder.inttoptr(builder.add(address, _WORD(offset)), _WORD.as_pointer()))

    address, result, *values = enter.args
    spread = [result, builder.ptrtoint(builder.alloca(_WORD), _WORD)]  # The second takes an exception.
    for kind, value in zip(takes, values, strict=True):
        if not isinstance(kind, types.Array):
            spread.append(value)
            continue
        # The fields of PyArrayObject, which are part of NumPy's stable binary interface.
        data, _, shape, strides = (word(value, object.__basicsize__ + 8 * k) for k in range(4))
        sides, steps = ([word(row, 8 * k) for k in range(kind.ndim)] for row in (shape, strides))
        size = _WORD(1)
        for side in sides:
            size = builder.mul(size, side)
        spread += [_WORD(0), _WORD(0), size, _WORD(kind.dtype.bitwidth // 8), data, *sides, *steps]
    signature = ir.FunctionType(_INT, [value.type for value in spread])
    builder.ret(builder.call(builder.inttoptr(address, signature.as_pointer()), spread))
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    return bytes(machine.emit_object(llvm.parse_assembly(str(module))))


def _load(context: Any, builder: Any, kind: Any, array: Any, at: Any, as_type: Any) -> Any:
    start = builder.gep(context.make_array(kind)(context, builder, array).data, [at])
    return builder.load(builder.bitcast(start, as_type.as_pointer()), align=1)


def _count_bits(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return builder.ctpop(values[0])


def _byte_pair(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.zext(
        _load(context, builder, signature.args[0], values[0], values[1], ir.IntType(16)), _INT
    )


def _prefetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    address = builder.gep(builder.bitcast(data, cgutils.voidptr_t), [values[1]])
    kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
    fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")  # type: ignore[no-untyped-call]
    builder.call(fetch, [address, _INT(0), _INT(3), _INT(1)])  # To read, to keep close, and data.
    return context.get_dummy_value()


def _row_dot(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    narrow, wide = ir.VectorType(ir.IntType(8), 32), ir.VectorType(_INT, 32)
    first, second = (
        _load(context, builder, signature.args[k], values[k], builder.mul(values[k + 1], _WORD(32)), narrow)
        for k in (0, 2)
    )
    total = cgutils.get_or_insert_function(  # type: ignore[no-untyped-call]
        builder.module, ir.FunctionType(_INT, [wide]), "llvm.vector.reduce.add.v32i32"
    )
    return builder.call(total, [builder.mul(builder.sext(first, wide), builder.sext(second, wide))])


def _replace(function: Any, typer: Callable[..., Any], build: Callable[..., Any], *takes: Any) -> None:
    type_callable(function)(lambda _: typer)
    lower_builtin(function, *takes)(build)  # type: ignore[no-untyped-call]


_replace(count_bits, lambda word: types.int64, _count_bits, types.uint64)
_replace(prefetch, lambda array, byte: types.none, _prefetch, types.Array, types.int64)
_replace(byte_pair, lambda pixels, at: types.uint32, _byte_pair, types.Array, types.uint64)
_replace(
    row_dot, lambda a, i, b, j: types.int32, _row_dot, types.Array, types.int64, types.Array, types.int64
)
