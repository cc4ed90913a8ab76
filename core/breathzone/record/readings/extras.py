"""The optional quantities of some readings, packed with a header that says which they are.

The header is a little-endian mask, with bit n for `EXTRAS[n]`. Then each reading has a 32-bit float for each set bit,
NaN where it is missing. Extras that were stored before there was a header hold the first seven, and are told by their
length, which is a whole number of floats.
"""

from collections.abc import Sequence

import numpy as np

from breathzone.kit.arrays import Floats
from breathzone.record.quantities import EXTRAS

_HEADER_BYTES = 6
_FLOAT_BYTES = 4
_HEADERLESS_MASK = 0b1111111
_BITS = 1 << np.arange(len(EXTRAS))


def pack_extras(values: Floats, starts: Sequence[int] = (0,)) -> list[bytes | None]:
    """Pack [n, len(EXTRAS)] values in parts that begin at `starts`, each with only the quantities that it has."""
    present = np.logical_or.reduceat(~np.isnan(values), starts)
    return [
        _header(mask) + values[start:end].compress(columns, axis=1).tobytes() if mask else None
        for mask, columns, start, end in zip(
            (present @ _BITS).tolist(), present, starts, [*starts[1:], None], strict=True
        )
    ]


def pack_columns(columns: dict[int, list[float]]) -> bytes | None:
    """Pack one upload's values, given in order of their places in `EXTRAS`. For a few, this is the quicker way."""
    mask = sum(1 << place for place in columns)
    return _header(mask) + np.array(list(columns.values()), "<f4").T.tobytes() if mask else None


def unpack_extras(packed: Sequence[bytes | None], counts: Sequence[int]) -> Floats | None:
    """Return [sum(counts), len(EXTRAS)] values, or None if nothing was packed."""
    if not any(packed):
        return None
    masks, bodies = zip(*map(_split, packed), strict=True)
    row_masks = np.repeat(masks, counts)
    values = np.full((len(row_masks), len(EXTRAS)), np.nan, np.float32)
    for mask in set(masks) - {0}:
        alike = [body for body, own in zip(bodies, masks, strict=True) if own == mask]
        columns = np.flatnonzero(_BITS & mask)
        floats = np.frombuffer(b"".join(alike), "<f4").reshape(-1, len(columns))
        values[np.ix_(np.flatnonzero(row_masks == mask), columns)] = floats
    return values


def has_extra_sql(name: str) -> str:
    """Return a condition on the column `extras` that is true for blocks that may hold this quantity."""
    bit = EXTRAS.index(name)
    headerless = "true" if _HEADERLESS_MASK >> bit & 1 else "false"
    return f"""(CASE mod(octet_length(extras), {_FLOAT_BYTES}) WHEN 0 THEN {headerless}
        ELSE get_bit(substring(extras FOR {_HEADER_BYTES}), {bit}) = 1 END)"""


def _header(mask: int) -> bytes:
    return mask.to_bytes(_HEADER_BYTES, "little")


def _split(packed: bytes | None) -> tuple[int, bytes]:
    """Return the mask and the floats."""
    if not packed:
        return 0, b""
    if len(packed) % _FLOAT_BYTES == 0:
        return _HEADERLESS_MASK, packed
    return int.from_bytes(packed[:_HEADER_BYTES], "little"), packed[_HEADER_BYTES:]
