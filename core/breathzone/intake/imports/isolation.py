"""Read files in worker processes. A small workbook can unfold into gigabytes, and that must not be the API's memory."""

import gc
import os
import resource

import anyio
import anyio.to_process

from breathzone.intake.imports.options import FileRefusedError, ImportOptions
from breathzone.intake.imports.parsed import ParsedFile

MAX_WORKERS = 2
MAX_WORKER_BYTES = 4 * 2**30
MAX_READING_S = 120


class FileReaders:
    def __init__(self) -> None:
        self._workers = anyio.CapacityLimiter(MAX_WORKERS)
        self._processes = anyio.CapacityLimiter(MAX_WORKERS)

    async def read(self, data: bytes, options: ImportOptions) -> ParsedFile:
        try:
            async with self._workers:  # Taken first, so that waiting for a turn does not count against the time.
                with anyio.fail_after(MAX_READING_S):
                    return await anyio.to_process.run_sync(
                        _read, data, options, cancellable=True, limiter=self._processes
                    )
        except (anyio.BrokenWorkerProcess, MemoryError, TimeoutError) as error:
            limits = f"{MAX_WORKER_BYTES // 2**30} GiB of memory or {MAX_READING_S} s"
            detail = f"Reading the file took more than {limits}. Split it, or save just its table as CSV."
            raise FileRefusedError("too_large", detail) from error


def _read(data: bytes, options: ImportOptions) -> ParsedFile:
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_WORKER_BYTES, MAX_WORKER_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ["POLARS_MAX_THREADS"] = "2"
    from breathzone.intake.imports.reader import read_file  # Only the workers load polars.

    gc.set_threshold(100_000)  # Rows are short-lived lists, and looking for cycles among them is a third of the work.
    return read_file(data, options)
