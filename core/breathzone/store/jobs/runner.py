"""Claim jobs in PostgreSQL and run them. Any page of a job may run twice, and must then change nothing more."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
import structlog

from breathzone.kit.errors import Problem
from breathzone.kit.transient import is_transient
from breathzone.kit.wakeups import Queue, beat_heart
from breathzone.store.backends import Backends
from breathzone.store.jobs.kinds import Work

LEASE_S = 20
RENEWAL_S = 2
MAX_ATTEMPTS = 4

# `attempts` starts again with each page, so the page is part of what tells one claim from another.
_CLAIM_MARK = "attempts || md5(parameters::text)"
# A claim moves `due_at` to the end of its lease, so a job whose worker died simply becomes due again.
_CLAIM = f"""
UPDATE jobs SET status = 'running', attempts = attempts + 1, due_at = now() + interval '{LEASE_S} s'
WHERE id = (
    SELECT id FROM jobs WHERE queue = $1 AND status IN ('queued', 'running') AND due_at <= now()
    ORDER BY due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
)
RETURNING id, tenant_id, kind, parameters, progress, attempts, {_CLAIM_MARK}
"""
_OURS = f"WHERE id = $1 AND {_CLAIM_MARK} = $2 AND status = 'running'"
_RENEW = f"UPDATE jobs SET progress = $3, due_at = now() + interval '{LEASE_S} s' {_OURS}"
_CONTINUE = f"UPDATE jobs SET parameters = $3, progress = $4, attempts = 0, due_at = now() {_OURS}"
_SUCCEED = (
    f"UPDATE jobs SET status = 'succeeded', result = $3, progress = 1, parameters = '{{}}', finished_at = now() {_OURS}"
)
_FAIL = f"UPDATE jobs SET status = 'failed', error = $3, finished_at = now() {_OURS}"
_EXCUSE = f"UPDATE jobs SET attempts = attempts - 1, due_at = now() + interval '{RENEWAL_S} s' {_OURS}"

log = structlog.get_logger()


@dataclass
class Run:
    """A job in progress. Its handler may set `progress` from any thread."""

    backends: Backends
    job_id: UUID
    owner_id: UUID | None
    progress: float

    @property
    def tenant_id(self) -> UUID:
        if self.owner_id is None:
            raise TypeError("This is the operator's job.")
        return self.owner_id


# A handler returns the job's result, or the work that is left, which goes to the back of the queue.
ResultOrRest = dict[str, Any] | Work
Handlers = Mapping[type[Work], Callable[[Run, Any], Awaitable[ResultOrRest]]]


async def run_next(backends: Backends, queue: Queue, handlers: Handlers) -> bool:
    """Run one page of the job that has waited longest. Return whether there was one."""
    async with backends.database.across_tenants() as connection:
        claimed = await connection.fetchrow(_CLAIM, queue)
    if claimed is None:
        return False
    job_id, tenant_id, kind, parameters, progress, attempt, mark = claimed
    run = Run(backends, job_id, tenant_id, progress)

    async def store(statement: str, *values: object) -> None:
        async with backends.database.across_tenants() as connection:
            await connection.execute(statement, job_id, mark, *values)

    async def renew() -> None:
        while True:
            await asyncio.sleep(RENEWAL_S)
            await beat_heart(backends.redis, queue)
            with suppress(Exception):  # The lease outlasts a short outage, and a longer one only repeats a page.
                await store(_RENEW, run.progress)

    if attempt > MAX_ATTEMPTS:
        await store(_FAIL, f"The job's worker stopped {MAX_ATTEMPTS} times before it finished.")
        return True
    renewal = asyncio.create_task(renew())
    try:
        work_type = {known.kind: known for known in handlers}[kind]
        outcome = await handlers[work_type](run, msgspec.convert(parameters, work_type))
    except Exception as error:
        if is_transient(error):
            await store(_EXCUSE)
        elif isinstance(error, Problem):
            await store(_FAIL, error.detail)
        else:
            log.error("a job failed", job_id=str(job_id), kind=kind, exc_info=error)
            await store(_FAIL, "The job met a fault in the service. The operator's log has it under this job's id.")
    else:
        as_json = msgspec.json.encode(outcome).decode()
        await (store(_CONTINUE, as_json, run.progress) if isinstance(outcome, Work) else store(_SUCCEED, as_json))
    finally:
        renewal.cancel()
    return True
