"""Tables of whole numbers, with one row for each tick, are rearranged here so that they compress well."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

Table = NDArray[np.int32]
MOST_COLUMNS = 200


class Columns(Struct, frozen=True, forbid_unknown_fields=True):
    """This is a packed table. Its columns are named, so that a later version can add some and still read it."""

    names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_COLUMNS)]
    rows: int
    data: bytes


def packed(names: tuple[str, ...], table: NDArray[np.signedinteger[Any]]) -> Columns:
    """Store second differences, which smooth motion keeps small, with signs in the low bit and like bytes together."""
    planes = np.empty((4, len(names), len(table)), np.uint8)
    padded = np.zeros(len(table) + 2, np.int32)
    for index in range(len(names)):  # A column at a time, since a long replay's table is tens of megabytes.
        padded[2:] = table[:, index]
        changes = np.diff(padded, 2)
        folded = ((changes << 1) ^ (changes >> 31)).astype("<i4")
        planes[:, index] = folded.view(np.uint8).reshape(-1, 4).T
    return Columns(names, len(table), planes.tobytes())


def unpacked(columns: Columns, names: tuple[str, ...]) -> Table:
    """Return the columns called `names`, in that order. A column that the file lacks is all zeros."""
    planes = np.frombuffer(columns.data, dtype=np.uint8).reshape(4, len(columns.names), columns.rows)
    table = np.zeros((len(names), columns.rows), dtype=np.int32)
    for index, name in enumerate(names):
        if name in columns.names:
            folded = np.stack(list(planes[:, columns.names.index(name)]), axis=1).view("<u4").ravel()
            changes = (folded >> 1).astype(np.int32) ^ -(folded & 1).astype(np.int32)
            table[index] = changes.cumsum(dtype=np.int32).cumsum(dtype=np.int32)
    return table.T
