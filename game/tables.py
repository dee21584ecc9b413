"""Records as numba types, whose tables are indexed without Python's wrapping of negative numbers.

That saves a test at every access, and much of the code that numba would write for an array.
"""

import operator
from typing import Any

import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.datamodel.models import NestedArrayModel
from numba.extending import lower_builtin, register_model


class TableType(types.NestedArray):
    def __init__(self, row: Any, capacity: int) -> None:
        super().__init__(row, (capacity,))
        self.name = f"table({row}, {capacity})"


register_model(TableType)(NestedArrayModel)


def numba_type_of(layout: np.dtype[Any]) -> Any:
    if layout.subdtype:
        return TableType(numba_type_of(layout.base), layout.shape[0])
    if not layout.fields:
        return numba.from_dtype(layout)
    fields: Any = [
        (name, {"type": numba_type_of(part), "offset": offset})
        for name, (part, offset, *_) in layout.fields.items()
    ]
    return types.Record(fields, layout.itemsize, aligned=False)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table_type, index_type = signature.args[:2]
    index = context.cast(builder, arguments[1], index_type, types.intp)
    if context.enable_boundscheck:
        capacity = context.get_constant(types.intp, table_type.nitems)
        cgutils.do_boundscheck(context, builder, index, capacity)  # type: ignore[no-untyped-call]
    rows = context.make_array(table_type)(context, builder, arguments[0]).data
    return builder.gep(rows, [index], inbounds=True)


@lower_builtin(operator.getitem, TableType, types.Integer)  # type: ignore[no-untyped-call, untyped-decorator]
def _read_row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _address(context, builder, signature, arguments)
    return context.unpack_value(builder, signature.args[0].dtype, address)


@lower_builtin(operator.setitem, TableType, types.Integer, types.Any)  # type: ignore[no-untyped-call, untyped-decorator]
def _write_row(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    row_type = signature.args[0].dtype
    row = context.cast(builder, arguments[2], signature.args[2], row_type)
    context.pack_value(builder, row_type, row, _address(context, builder, signature, arguments))
