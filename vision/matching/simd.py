"""A dot product of byte vectors as one LLVM vector operation. Numba leaves so short a loop scalar."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from vision.matching.keypoints import LENGTH


def _row_dot(_context: Any, first: Any, _i: Any, second: Any, _j: Any) -> Any:
    """In a kernel, `row_dot(first, i, second, j)` is `first[i] @ second[j]` for contiguous descriptors."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        narrow, wide = ir.VectorType(ir.IntType(8), LENGTH), ir.VectorType(ir.IntType(32), LENGTH)
        rows = []
        for k in (0, 2):
            data = context.make_array(signature.args[k])(context, builder, arguments[k]).data
            start = builder.gep(data, [builder.mul(arguments[k + 1], arguments[k + 1].type(LENGTH))])
            rows.append(
                builder.sext(builder.load(builder.bitcast(start, narrow.as_pointer()), align=1), wide)
            )
        total = cgutils.get_or_insert_function(  # type: ignore[no-untyped-call]
            builder.module, ir.FunctionType(ir.IntType(32), [wide]), f"llvm.vector.reduce.add.v{LENGTH}i32"
        )
        return builder.call(total, [builder.mul(*rows)])

    return types.int32(first, types.intp, second, types.intp), build


row_dot: Any = intrinsic(_row_dot)
