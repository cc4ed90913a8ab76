"""Every kind of export in every format. Importing this loads Arrow, which an API that never exports is spared."""

import pyarrow as pa

from breathzone.custody.exports import columns, days, minutes, raw
from breathzone.custody.exports.formats import CsvWriter, ParquetWriter, Writer
from breathzone.custody.exports.schemas import ExportRequest

PAGES = {"raw": raw.pages, "minutes": minutes.pages, "days": days.pages}
_SCHEMAS = {"raw": raw.RAW, "minutes": columns.MINUTES, "days": columns.DAYS}

# Arrow's own allocator keeps, for each thread that has ever written a page, the memory that the page took.
pa.set_memory_pool(pa.system_memory_pool())


def writer_for(wanted: ExportRequest) -> Writer:
    schema = _SCHEMAS[wanted.data]
    return CsvWriter(schema) if wanted.format == "csv" else ParquetWriter(schema)
