"""Turn batches of rows into the pieces of a file."""

import io
from typing import Protocol

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from breathzone.custody.exports.columns import defused


class Writer(Protocol):
    # Sent last if the export fails, so that what was saved cannot be read as a whole file.
    failure: bytes

    def write(self, batch: pa.RecordBatch) -> bytes: ...

    def finish(self) -> bytes: ...


class CsvWriter:
    failure = b'"THE EXPORT FAILED HERE, AND THIS FILE IS INCOMPLETE\n'

    def __init__(self, schema: pa.Schema) -> None:
        self._header = f"{','.join(schema.names)}\n".encode()
        self._options = csv.WriteOptions(
            include_header=False, quoting_style="needed" if "name" in schema.names else "none"
        )

    def write(self, batch: pa.RecordBatch) -> bytes:
        columns = dict(zip(batch.schema.names, batch.columns, strict=True))
        if "name" in columns:
            columns["name"] = defused(columns["name"])
        if "time" in columns:
            columns["time"] = _rfc_3339(columns["time"], whole_seconds="pm25_calibrated" not in columns)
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


def _rfc_3339(times: pa.Array, *, whole_seconds: bool) -> pa.Array:
    # Many times faster than Arrow's strftime, or than its cast of a time with a zone.
    text = times.cast(pa.timestamp("s" if whole_seconds else "ms")).cast(pa.string())
    return pc.binary_join_element_wise(pc.binary_replace_slice(text, 10, 11, "T"), "Z", "")


def _as_sent(column: pa.Array) -> pa.Array:
    """Widen a 32-bit float through its shortest decimal, so that 12.4 does not become 12.399999618530273."""
    if column.type != pa.float32():
        return column
    encoded = column.dictionary_encode()
    return encoded.dictionary.cast(pa.string()).cast(pa.float64()).take(encoded.indices)
