"""Turn batches of rows into the pieces of a file."""

import io
from typing import Protocol

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from breathzone.custody.exports.columns import NEVER_USERS_TEXT, clock_text, defused


class Writer(Protocol):
    # Sent last if the export fails, so that what was saved cannot be read as a whole file.
    failure: bytes

    def write(self, batch: pa.RecordBatch) -> bytes: ...

    def finish(self) -> bytes: ...


class CsvWriter:
    failure = b'"THE EXPORT FAILED HERE, AND THIS FILE IS INCOMPLETE\n'

    def __init__(self, schema: pa.Schema) -> None:
        names = defused(pa.array(schema.names)).to_pylist()
        self._header = f"{','.join(map(_quoted, names))}\n".encode()
        self._users_text = {field.name for field in schema if field.type == pa.string()} - NEVER_USERS_TEXT
        self._has_whole_seconds = "pm25_calibrated" not in schema.names
        self._options = csv.WriteOptions(include_header=False, quoting_style="needed" if self._users_text else "none")

    def write(self, batch: pa.RecordBatch) -> bytes:
        columns = dict(zip(batch.schema.names, batch.columns, strict=True))
        for name, column in columns.items():
            if name in self._users_text:
                columns[name] = defused(column)
            elif pa.types.is_timestamp(column.type):
                columns[name] = _rfc_3339(column, whole_seconds=self._has_whole_seconds)
        sink = io.BytesIO()
        sink.write(self.finish())
        csv.write_csv(pa.record_batch(columns), sink, self._options)
        return sink.getvalue()

    def finish(self) -> bytes:
        header, self._header = self._header, b""
        return header


class ParquetWriter:
    # No reader opens a file without its footer.
    failure = b""

    def __init__(self, schema: pa.Schema) -> None:
        self._sink = io.BytesIO()
        self._schema = pa.schema(
            field.with_type(pa.float64()) if field.type == pa.float32() else field for field in schema
        )
        self._writer = parquet.ParquetWriter(self._sink, self._schema, compression="zstd")

    def write(self, batch: pa.RecordBatch) -> bytes:
        self._writer.write_batch(pa.record_batch(list(map(_as_sent, batch.columns)), schema=self._schema))
        return self._drain()

    def finish(self) -> bytes:
        self._writer.close()
        return self._drain()

    def _drain(self) -> bytes:
        """Arrow counts the bytes that it has written, and never asks the sink where it is."""
        written = self._sink.getvalue()
        self._sink.seek(0)
        self._sink.truncate()
        return written


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if {*name} & {*',;"'} else name


def _rfc_3339(times: pa.Array, *, whole_seconds: bool) -> pa.Array:
    unzoned = times.cast(pa.timestamp("s" if whole_seconds else "ms"), safe=False)
    return pc.binary_join_element_wise(clock_text(unzoned), "Z", "")


def _as_sent(column: pa.Array) -> pa.Array:
    """Widen a 32-bit float through its shortest decimal, so that 12.4 does not become 12.399999618530273."""
    if column.type != pa.float32():
        return column
    encoded = column.dictionary_encode()
    return encoded.dictionary.cast(pa.string()).cast(pa.float64()).take(encoded.indices)
