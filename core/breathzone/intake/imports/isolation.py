"""Read files in worker processes. A small file can unfold into gigabytes, and that must not be the API's memory.

Each function raises a `Problem` that names the cause and, where one would settle it, a `parameter` and its `choices`.
"""

import gc
import os
import resource
from collections.abc import Iterable, Mapping
from pkgutil import resolve_name
from typing import Any

import anyio
import anyio.to_process

from breathzone.intake.imports.options import DateOrder, DecimalMark, FileRefusedError, ImportOptions
from breathzone.intake.imports.parsed import ParsedFile, TextTable, WallTime
from breathzone.kit.errors import Invalid, TooLarge

MAX_WORKERS = 2
MAX_WORKER_BYTES = 4 * 2**30
MAX_READING_S = 120

_turns = anyio.CapacityLimiter(MAX_WORKERS)
_processes = anyio.CapacityLimiter(MAX_WORKERS)


async def read_readings(data: bytes, options: ImportOptions, field_map: Mapping[str, str] | None = None) -> ParsedFile:
    parsed: ParsedFile = await _in_worker("reader:read_file", data, options, field_map)
    return parsed


async def read_table(data: bytes, header_words: Iterable[str], sheet: str | None = None) -> TextTable:
    """Read a small table as text. Its header is the row with the most of `header_words`, in any spelling."""
    table: TextTable = await _in_worker("small_tables:read_table", data, list(header_words), sheet)
    return table


async def read_wall_times(cells: list[str], date_order: DateOrder | None = None) -> list[WallTime | None]:
    """Read dates and times as people write them, all with the day and month in one order. None is for the rest."""
    times: list[WallTime | None] = await _in_worker("small_tables:read_wall_times", cells, date_order)
    return times


async def read_decimals(cells: list[str], decimal: DecimalMark | None = None) -> list[float | None]:
    """Read numbers in any locale's spelling, all with one decimal mark. None is for the rest."""
    numbers: list[float | None] = await _in_worker("small_tables:read_decimals", cells, decimal)
    return numbers


async def _in_worker(function: str, *arguments: object) -> Any:
    """Call a function of this package. It goes by name, so that only the workers load polars."""
    try:
        async with _turns:  # Taken first, so that waiting for a turn does not count against the time.
            with anyio.fail_after(MAX_READING_S):
                return await anyio.to_process.run_sync(_call, function, arguments, cancellable=True, limiter=_processes)
    except (anyio.BrokenWorkerProcess, MemoryError, TimeoutError) as error:
        detail = "The file needs too much memory or time for its size. Split it, or save just its table as CSV."
        raise TooLarge(detail, parameter=None, choices=[]) from error
    except FileRefusedError as refusal:
        problem = TooLarge if refusal.code == "too_large" else Invalid
        raise problem(refusal.detail, code=refusal.code, parameter=refusal.parameter, choices=refusal.choices) from None


def _call(function: str, arguments: tuple[object, ...]) -> object:
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_WORKER_BYTES, MAX_WORKER_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ["POLARS_MAX_THREADS"] = "2"
    gc.set_threshold(100_000)  # Rows are short-lived lists, and looking for cycles among them is a third of the work.
    return resolve_name(f"{__package__}.{function}")(*arguments)
