"""The training jobs. Each trains in a thread, so that its lease is renewed meanwhile.

torch is imported only when one runs: in the child, never in the parent that forks, and not at all on a quiet day.
"""

import asyncio
from datetime import timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from uuid import UUID

import msgspec

from breathzone.forecasts import registry, versions
from breathzone.forecasts.history import recent_series
from breathzone.forecasts.windows import Series
from breathzone.kit.errors import Invalid, NotFound, Unavailable
from breathzone.kit.times import DAY_MINUTES, floor_minute, now, now_minute, time_of
from breathzone.record.minutes.loading import load_exactly
from breathzone.store.database import Connection
from breathzone.store.jobs.kinds import RetrainShared, TuneTenant, TuneUser
from breathzone.store.jobs.runner import ResultOrRest, Run
from breathzone.store.subjects import Subjects
from breathzone.store.tables.accounts import User
from breathzone.store.tables.models import PersonalModel
from breathzone_bento.minute.series import NotEnoughData

if TYPE_CHECKING:
    from breathzone_bento.minute.forecaster import Forecaster

TUNING_MINUTES = 28 * DAY_MINUTES
# The schedule tunes a wearer who has this many minutes in the last three days, at most this often.
DUE_FRESH_MINUTES = 600
DUE_AFTER = timedelta(days=7)
_USERS_A_PAGE = 200

_NEXT_USERS = """
SELECT id, EXISTS (
    SELECT FROM personal_models
    WHERE tenant_id = $1 AND user_id = users.id AND shared_version = $3 AND created_at > $4
) AS tuned_lately
FROM users WHERE tenant_id = $1 AND id > $2 ORDER BY id LIMIT $5
"""
_OPTED_IN = """
SELECT tenant_id, users.id FROM tenants JOIN users ON tenant_id = tenants.id WHERE trains_shared_model
ORDER BY row_number() OVER (PARTITION BY tenant_id ORDER BY random()) LIMIT $1
"""


async def tune_user(run: Run, work: TuneUser) -> ResultOrRest:
    try:
        model = await _tune(run, work.user_id)
    except NotEnoughData as shortage:
        raise Invalid(str(shortage)) from None
    return {"promoted": model.in_service, "model_id": model.id, "scores": model.scores}


async def tune_tenant(run: Run, work: TuneTenant) -> ResultOrRest:
    """Tune one user a page, so that other tenants' jobs take turns with this one."""
    async with run.backends.database.reading(run.tenant_id) as connection:
        user_id, passed_over, last_seen = await _next_user(connection, run.tenant_id, work)
        total = await connection.fetchval("SELECT count(*) FROM users WHERE tenant_id = $1", run.tenant_id)
    counts = {"promoted": work.promoted, "kept": work.kept, "skipped": work.skipped + passed_over}
    if last_seen is None:
        return {"promoted": bool(work.promoted), "users": counts}
    if user_id:
        try:
            counts["promoted" if (await _tune(run, user_id)).in_service else "kept"] += 1
        except (NotEnoughData, NotFound):
            counts["skipped"] += 1
    run.progress = min(1, sum(counts.values()) / max(total, 1))
    # The end of the instant at which that user was made, and not their id, which must not outlive their erasure.
    return msgspec.structs.replace(work, after_user_id=UUID(int=last_seen.int | 2**64 - 1), **counts)


async def retrain_shared(run: Run, _work: RetrainShared) -> ResultOrRest:
    shared_training = await asyncio.to_thread(_import_shared_training)
    database = run.backends.database
    async with database.across_tenants() as connection:
        if earlier := await connection.fetchrow(
            "SELECT version, in_service, scores FROM shared_models WHERE scores ->> 'job_id' = $1", str(run.job_id)
        ):
            return {"promoted": earlier["in_service"], "version": earlier["version"], "scores": earlier["scores"]}
        weights = await registry.shared_weights(connection, (await _shared(connection)).version)
        wearers = await connection.fetch(_OPTED_IN, 2 * shared_training.MAX_RETRAINING_SERIES)
    if not wearers:
        raise Invalid("No tenant with users has opted in. A tenant does so by setting trains_shared_model.")
    series_list: list[Series] = []
    for tenant_id, user_id in wearers:
        async with database.reading(tenant_id) as connection:
            wearer = Subjects.of("user", tenant_id, [user_id])
            series_list.append(await recent_series(connection, wearer, shared_training.MAX_MINUTES_A_SERIES))

    def report(progress: float) -> None:
        run.progress = progress

    try:
        result = await asyncio.to_thread(lambda: shared_training.retrain(_forecaster(weights), series_list, report))
    except NotEnoughData as shortage:
        raise Invalid(str(shortage)) from None
    model = registry.Shared(result.forecaster.version, result.forecaster.trained_through)
    async with database.across_tenants() as connection, connection.transaction():
        scores = result.scores | {"job_id": str(run.job_id)}
        await registry.add_shared(connection, model, result.forecaster.to_bytes(), scores, shipped=False)
        if result.promoted:
            await registry.put_shared_in_service(connection, model.version)
    return {"promoted": result.promoted, "version": model.version, "scores": result.scores}


async def _next_user(connection: Connection, tenant_id: UUID, work: TuneTenant) -> tuple[UUID | None, int, UUID | None]:
    """Return the next user to tune if this page has one, how many come before them, and the last that was looked at."""
    version, after = (await _shared(connection)).version, work.after_user_id or UUID(int=0)
    rows = await connection.fetch(_NEXT_USERS, tenant_id, after, version, now() - DUE_AFTER, _USERS_A_PAGE)
    for place, (user_id, tuned_lately) in enumerate(rows):
        if not work.only_due or (not tuned_lately and await _has_fresh_data(connection, tenant_id, user_id)):
            return user_id, place, user_id
    return None, len(rows), rows[-1]["id"] if rows else None


async def _has_fresh_data(connection: Connection, tenant_id: UUID, user_id: UUID) -> bool:
    start, end = now_minute() - 3 * DAY_MINUTES, now_minute()
    timelines = await load_exactly(connection, Subjects.of("user", tenant_id, [user_id]), start, end)
    return int((timelines.values("median", start, end) >= 0).sum()) >= DUE_FRESH_MINUTES


async def _tune(run: Run, user_id: UUID) -> PersonalModel:
    database, wearer = run.backends.database, Subjects.of("user", run.tenant_id, [user_id])
    async with database.transaction(run.tenant_id) as transaction:
        await transaction.get(User, user_id)
        if earlier := await versions.made_by_job(transaction, user_id, run.job_id):
            return earlier
        shared = await _shared(transaction.connection)
        incumbent = (await registry.in_service(transaction.connection, wearer)).personal.get(0)
        weights = await registry.shared_weights(transaction.connection, shared.version)
        series = await recent_series(transaction.connection, wearer, TUNING_MINUTES)

    def train() -> PersonalModel:
        from breathzone_bento.minute.personal import tune

        part, through = (incumbent.part, floor_minute(incumbent.trained_through)) if incumbent else (None, None)
        tuning = tune(_forecaster(weights), series, part, through, seed=0)
        return PersonalModel(
            tenant_id=run.tenant_id,
            user_id=user_id,
            job_id=run.job_id,
            shared_version=shared.version,
            in_service=tuning.promoted,
            trained_through=time_of(tuning.trained_through),
            scores=tuning.scores,
            part=tuning.part,
        )

    model = await asyncio.to_thread(train)
    async with database.transaction(run.tenant_id) as transaction:
        return await versions.add(transaction, run.backends.cache, model)


async def _shared(connection: Connection) -> registry.Shared:
    shared = await registry.shared_in_service(connection)
    if shared is None:
        raise Unavailable("The model service has not registered its weights yet.")
    return shared


@lru_cache(maxsize=1)
def _forecaster(weights: bytes) -> "Forecaster":
    from breathzone_bento.minute.forecaster import Forecaster

    return Forecaster.from_bytes(weights)


def _import_shared_training() -> Any:
    from breathzone_bento.minute import shared

    return shared
