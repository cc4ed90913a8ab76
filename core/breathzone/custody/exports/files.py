"""Every kind of export in every format. Importing this loads Arrow, which an API that never exports is spared."""

from collections.abc import AsyncIterator

import pyarrow as pa

from breathzone.custody.exports import columns, days, forecasts, minutes, raw, stretches
from breathzone.custody.exports.formats import CsvWriter, ParquetWriter, Writer
from breathzone.custody.exports.schemas import ExportRequest
from breathzone.custody.exports.selection import Page, Selection

_WITH_FIXED_COLUMNS = {
    "raw": (raw.RAW, raw.pages),
    "minutes": (columns.MINUTES, minutes.pages),
    "days": (columns.DAYS, days.pages),
    "forecasts": (forecasts.FORECASTS, forecasts.pages),
    "activities": (columns.ACTIVITIES, stretches.activity_pages),
    "exclusions": (columns.EXCLUSIONS, stretches.exclusion_pages),
}

# Arrow's own allocator keeps, for each thread that has ever written a page, the memory that the page took.
pa.set_memory_pool(pa.system_memory_pool())


async def open_file(selection: Selection, wanted: ExportRequest) -> tuple[Writer, AsyncIterator[Page]]:
    if wanted.data == "periods":
        schema, pages = await stretches.period_file(selection)
    else:
        schema, read = _WITH_FIXED_COLUMNS[wanted.data]
        pages = read(selection)
    return CsvWriter(schema) if wanted.format == "csv" else ParquetWriter(schema), pages
