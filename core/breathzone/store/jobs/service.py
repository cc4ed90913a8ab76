"""Queue and read jobs."""

from uuid import UUID

import msgspec
from sqlmodel import select

from breathzone.kit.errors import NotFound
from breathzone.store.backends import Backends
from breathzone.store.database import Connection, Database, Transaction
from breathzone.store.jobs.kinds import RetrainShared, TuneTenant, TuneUser, Work
from breathzone.store.jobs.schemas import JobRead
from breathzone.store.scope import Scope
from breathzone.store.tables.accounts import User
from breathzone.store.tables.jobs import Job

_READ = "SELECT * FROM jobs WHERE id = $1 AND tenant_id IS NOT DISTINCT FROM $2"
_INSERT = """
INSERT INTO jobs (id, tenant_id, kind, queue, parameters, status, progress, attempts, created_at, due_at)
VALUES ($1, $2, $3, $4, $5, 'queued', 0, 0, $6, now())
"""


def enqueue(transaction: Transaction, work: Work, user_id: UUID | None = None) -> Job:
    """Queue a tenant's job with the change that calls for it. Give `user_id` if erasing that user must remove it."""
    job = _job(work, transaction.tenant_id, user_id)
    job.group_ids = list(transaction.scope.group_ids) or None
    transaction.session.add(job)
    transaction.queues_to_wake.add(work.queue)
    return job


async def enqueue_across_tenants(connection: Connection, work: Work, tenant_id: UUID | None = None) -> Job:
    """Queue the operator's job, or a tenant's from scheduled work. The next sweep starts it."""
    job = _job(work, tenant_id, None)
    parameters = msgspec.json.encode(work).decode()
    await connection.execute(_INSERT, job.id, tenant_id, job.kind, job.queue, parameters, job.created_at)
    return job


async def tune(transaction: Transaction, user_id: UUID | None) -> Job:
    """Asking again while the same job has not started returns that job."""
    if user_id:
        await transaction.get(User, user_id)
    work = TuneUser(user_id) if user_id else TuneTenant()
    waiting = select(Job).where(
        Job.tenant_id == transaction.tenant_id,
        Job.queue == work.queue,
        Job.status == "queued",
        Job.parameters == msgspec.to_builtins(work),
    )
    return (await transaction.session.exec(waiting)).first() or enqueue(transaction, work, user_id)


async def retrain_shared(backends: Backends) -> JobRead:
    async with backends.database.across_tenants() as connection:
        job = await enqueue_across_tenants(connection, RetrainShared())
    backends.wakeups.wake(RetrainShared.queue)
    return JobRead.of(job)


async def read(database: Database, tenant_id: UUID | None, job_id: UUID, scope: Scope) -> JobRead:
    """Read a tenant's job, or with no tenant the operator's."""
    async with database.reading(tenant_id, scope) if tenant_id else database.across_tenants() as connection:
        row = await connection.fetchrow(_READ, job_id, tenant_id)
    if row is None:
        raise NotFound("job")
    return JobRead.model_validate(dict(row))


def _job(work: Work, tenant_id: UUID | None, user_id: UUID | None) -> Job:
    return Job(
        tenant_id=tenant_id, user_id=user_id, kind=work.kind, queue=work.queue, parameters=msgspec.to_builtins(work)
    )
