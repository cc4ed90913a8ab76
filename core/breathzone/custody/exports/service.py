"""Stream an export a page at a time. No transaction stays open while a page is encoded or sent."""

import asyncio
import importlib
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING
from uuid import UUID

from breathzone.accounts.keys.callers import Caller
from breathzone.custody.exports.names import file_name
from breathzone.custody.exports.schemas import ExportRequest
from breathzone.custody.exports.selection import Page, Selection
from breathzone.kit.errors import NotFound, Problem, RateLimited, Unauthorized, Unavailable
from breathzone.kit.times import END_MINUTE, ceil_ms
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.store.audit.service import record
from breathzone.store.database import Database
from breathzone.store.scope import Scope
from breathzone.store.tables.accounts import User

if TYPE_CHECKING:
    from breathzone.custody.exports.formats import Writer

MAX_OPEN = 16
MAX_OPEN_PER_SUBJECT = 4
MAX_READING = 2
MAX_FOLD_WAIT_S = 20

_LAST_WAITING = """
SELECT max(id) FROM inbox WHERE tenant_id = $1 AND id <= $3 AND retry_at IS NULL AND device_id IN (
    SELECT device_id FROM assignments WHERE tenant_id = $1 AND user_id = $2
    UNION ALL
    SELECT id FROM devices WHERE tenant_id = $1 AND id = inbox.device_id AND $2 IS NULL
)
"""
_OWNERS = {
    "user": "SELECT coalesce(external_id, name), timezone FROM users WHERE tenant_id = $1 AND id = $2",
    "group": "SELECT name, 'UTC' FROM groups WHERE tenant_id = $1 AND id = $2",
    "tenant": "SELECT name, 'UTC' FROM tenants WHERE id = $1 AND id = $2",
}
_ROW_NOUNS = dict.fromkeys(["raw", "minutes", "days"], "readings")
_STILL_THERE = """
SELECT EXISTS (SELECT FROM keys WHERE tenant_id = $1 AND id = $2),
    $3::uuid IS NULL OR EXISTS (SELECT FROM users WHERE tenant_id = $1 AND id = $3)
"""


class NoData(Problem):
    status = 404
    code = "no_data"


class Exporter:
    """One thread encodes for all, so that exports never take more than a core from uploads."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._open: Counter[UUID] = Counter()
        self._reading = asyncio.Semaphore(MAX_READING)
        self._thread = ThreadPoolExecutor(1, "export")

    @contextmanager
    def place_for(self, caller: Caller) -> Iterator[None]:
        """Hold while the file is sent: each open export keeps a page in memory."""
        if self._open[caller.subject_id] >= MAX_OPEN_PER_SUBJECT:
            raise RateLimited(f"A {caller.kind} may run {MAX_OPEN_PER_SUBJECT} exports at a time.")
        if self._open.total() >= MAX_OPEN:
            raise Unavailable("Too many exports are running. Try again shortly.", code="overloaded")
        self._open[caller.subject_id] += 1
        try:
            yield
        finally:
            self._open -= Counter([caller.subject_id])

    async def select(
        self, caller: Caller, wanted: ExportRequest, user_id: UUID | None = None, group_id: UUID | None = None
    ) -> tuple[Selection, str]:
        """Return whose data is asked for, and the name of its file."""
        kind, named = (
            ("user", user_id) if user_id else ("group", group_id) if group_id else ("tenant", caller.tenant_id)
        )
        async with self._database.reading(caller.tenant_id, caller.scope) as connection:
            owner = await connection.fetchrow(_OWNERS[kind], caller.tenant_id, named)
        if owner is None:
            raise NotFound(kind)
        scope = Scope(user_id=user_id) if user_id else Scope(group_ids=(group_id,)) if group_id else caller.scope
        start_ms = ceil_ms(wanted.start) if wanted.start else 0
        end_ms = ceil_ms(wanted.end) if wanted.end else END_MINUTE * MINUTE_MS
        selection = Selection(self._database, caller.tenant_id, user_id, start_ms, end_ms, scope, caller.kind == "user")
        return selection, file_name(owner[0], owner[1], wanted)

    async def stream(self, caller: Caller, selection: Selection, wanted: ExportRequest) -> AsyncGenerator[bytes]:
        """Yield the file in pieces. Until the first has come, a failure can still be answered as a problem."""
        await _wait_for_fold(selection)
        async with self._database.transaction(caller.tenant_id, caller.key_id) as transaction:
            if selection.user_id:
                await transaction.get(User, selection.user_id, lock=True)  # So that an erasure finds this event.
            record(transaction, "data.exported", user_id=selection.user_id, **wanted.model_dump(exclude={"if_empty"}))
        run = asyncio.get_running_loop().run_in_executor
        await run(self._thread, importlib.import_module, "breathzone.custody.exports.files")
        from breathzone.custody.exports import files

        (writer, pages), begun = await files.open_file(selection, wanted), False
        try:
            while True:
                async with self._reading:
                    page = await anext(pages, None)
                    await _require_access(selection, caller)
                    piece = await run(self._thread, _encode, writer, page)
                if not begun and wanted.if_empty == "refuse":
                    if page is None:
                        raise NoData(f"There are no {_ROW_NOUNS.get(wanted.data, wanted.data)} in this range.")
                    if not piece:
                        continue
                yield piece
                if page is None:
                    return
                begun = True
        except Exception:
            if begun:
                yield writer.failure
            raise


def _encode(writer: "Writer", page: Page | None) -> bytes:
    if page is None:
        return writer.finish()
    batch = page()
    return writer.write(batch) if batch.num_rows else b""


async def _wait_for_fold(selection: Selection) -> None:
    """Wait for what was acknowledged before the call, so that an export straight after an import has all of it."""
    last_id = 2**63 - 1
    deadline_s = asyncio.get_running_loop().time() + MAX_FOLD_WAIT_S
    while asyncio.get_running_loop().time() < deadline_s:
        async with selection.reading() as connection:
            last_id = await connection.fetchval(_LAST_WAITING, selection.tenant_id, selection.user_id, last_id)
        if last_id is None:
            return
        await asyncio.sleep(0.1)
    raise Unavailable("Recent uploads are still being processed. Try again shortly.", code="uploads_waiting")


async def _require_access(selection: Selection, caller: Caller) -> None:
    """An erasure during an export would otherwise leave a short file that looks whole."""
    async with selection.database.reading(selection.tenant_id, caller.scope) as connection:
        ((has_key, has_user),) = await connection.fetch(
            _STILL_THERE, selection.tenant_id, caller.key_id, selection.user_id
        )
    if not has_key:
        raise Unauthorized("This key was revoked during the export.")
    if not has_user:
        raise NotFound("user")
