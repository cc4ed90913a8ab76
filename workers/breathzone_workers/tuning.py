"""The training jobs. Each trains in a thread, so that its lease is renewed meanwhile.

torch is imported only when one runs: in the child, never in the parent that forks, and not at all on a quiet day.
"""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from importlib import import_module
from itertools import compress
from typing import TYPE_CHECKING
from uuid import UUID

import msgspec
import numpy as np
from asyncpg import Record

from breathzone.forecasts import registry, versions
from breathzone.forecasts.history import recent_series
from breathzone.forecasts.shape import MAX_TUNING_MINUTES
from breathzone.forecasts.windows import Series
from breathzone.kit.errors import Invalid, NotFound, Unavailable
from breathzone.kit.times import DAY_MINUTES, floor_minute, now, now_minute, time_of
from breathzone.record.minutes.loading import load_exactly
from breathzone.store.database import Connection, Database
from breathzone.store.jobs.kinds import RetrainShared, TuneTenant, TuneUser
from breathzone.store.jobs.runner import ResultOrRest, Run
from breathzone.store.subjects import Subjects
from breathzone.store.tables.accounts import User
from breathzone.store.tables.models import PersonalModel
from breathzone_bento.minute.errors import NotEnoughData

if TYPE_CHECKING:
    from breathzone_bento.minute.forecaster import Forecaster

# The schedule tunes a wearer who has this many minutes in the last three days, at most this often.
DUE_FRESH_MINUTES = 600
DUE_AFTER = timedelta(days=7)
_DUE_FRESH_WITHIN_MINUTES = 3 * DAY_MINUTES
# A page takes a second or two, after which other tenants' jobs have their turn.
_USERS_A_PAGE = 25

_USERS = """
SELECT id, coalesce(models.tuned_lately, false) AS tuned_lately, coalesce(models.retired, false) AS retired
FROM (SELECT id FROM users WHERE tenant_id = $1 ORDER BY id OFFSET $2 LIMIT $3) AS users, LATERAL (
    SELECT bool_or(shared_version = $4 AND created_at > $5) AS tuned_lately,
        bool_or(in_service) AND NOT bool_or(shared_version = $4) AS retired
    FROM personal_models WHERE tenant_id = $1 AND user_id = users.id
) AS models
"""
_OPTED_IN = """
SELECT tenant_id, users.id FROM tenants JOIN users ON tenant_id = tenants.id WHERE trains_shared_model
ORDER BY row_number() OVER (PARTITION BY tenant_id ORDER BY random()) LIMIT $1
"""

# The shared model that was last used, by its version.
_loaded: dict[str, "Forecaster"] = {}


async def tune_user(run: Run, work: TuneUser) -> ResultOrRest:
    try:
        model = await _tune(run, work.user_id)
    except NotEnoughData as shortage:
        raise Invalid(str(shortage)) from None
    return {"promoted": model.in_service, "model_id": model.id, "scores": model.scores}


async def tune_tenant(run: Run, work: TuneTenant) -> ResultOrRest:
    """Tune a page of users, from the newest back.

    The job's place is a count and not an id, which must not outlive its user's erasure. Counting down, an erasure or a
    new user meanwhile can make it look at someone twice, but never pass over anyone.
    """
    users_left = work.users_left
    async with run.backends.database.reading(run.tenant_id) as connection:
        if users_left is None:
            users_left = await connection.fetchval("SELECT count(*) FROM users WHERE tenant_id = $1", run.tenant_id)
        first = max(users_left - _USERS_A_PAGE, 0)
        version = (await _shared(connection)).version
        users = await connection.fetch(_USERS, run.tenant_id, first, users_left - first, version, now() - DUE_AFTER)
        user_ids = await _due(connection, run.tenant_id, users) if work.only_due else [user["id"] for user in users]
    counts = {"promoted": work.promoted, "kept": work.kept, "skipped": work.skipped + len(users) - len(user_ids)}
    for user_id in user_ids:
        try:
            counts["promoted" if (await _tune(run, user_id)).in_service else "kept"] += 1
        except (NotEnoughData, NotFound):
            counts["skipped"] += 1
    if not first:
        return {"promoted": bool(counts["promoted"]), "users": counts}
    run.progress = sum(counts.values()) / (sum(counts.values()) + first)
    return msgspec.structs.replace(work, users_left=first, **counts)


async def retrain_shared(run: Run, _work: RetrainShared) -> ResultOrRest:
    shared_training = await asyncio.to_thread(import_module, "breathzone_bento.minute.shared")
    database = run.backends.database
    async with database.across_tenants() as connection:
        if earlier := await connection.fetchrow(
            "SELECT version, in_service, scores FROM shared_models WHERE scores ->> 'job_id' = $1", str(run.job_id)
        ):
            return {"promoted": earlier["in_service"], "version": earlier["version"], "scores": earlier["scores"]}
        shared = await _shared(connection)
        wearers = await connection.fetch(_OPTED_IN, 2 * shared_training.MAX_RETRAINING_SERIES)
    if not wearers:
        raise Invalid("No tenant with users has opted in. A tenant does so by setting trains_shared_model.")
    forecaster = await _forecaster(database, shared.version)
    series_list: list[Series] = []
    for tenant_id, user_id in wearers:
        async with database.reading(tenant_id) as connection:
            wearer = Subjects.of("user", tenant_id, [user_id])
            series_list.append(await recent_series(connection, wearer, shared_training.MAX_MINUTES_A_SERIES))

    def report(progress: float) -> None:
        run.progress = progress

    try:
        result = await asyncio.to_thread(shared_training.retrain, forecaster, series_list, report)
    except NotEnoughData as shortage:
        raise Invalid(str(shortage)) from None
    model = registry.Shared(result.forecaster.version, result.forecaster.trained_through)
    async with database.across_tenants() as connection, connection.transaction():
        scores = result.scores | {"job_id": str(run.job_id)}
        await registry.add_shared(connection, model, result.forecaster.to_bytes(), scores, shipped=False)
        if result.promoted:
            await registry.put_shared_in_service(connection, model.version)
    return {"promoted": result.promoted, "version": model.version, "scores": result.scores}


async def _due(connection: Connection, tenant_id: UUID, users: Sequence[Record]) -> list[UUID]:
    """A wearer whose part a new shared model retired is due at once, however old their data."""
    waited = [user["id"] for user in users if not user["tuned_lately"] and not user["retired"]]
    start, end = now_minute() - _DUE_FRESH_WITHIN_MINUTES, now_minute()
    timelines = await load_exactly(connection, Subjects.of("user", tenant_id, waited), start, end)
    is_fresh = np.isfinite(timelines.values("median", start, end)).sum(axis=1) >= DUE_FRESH_MINUTES
    return [user["id"] for user in users if user["retired"]] + list(compress(waited, is_fresh))


async def _tune(run: Run, user_id: UUID) -> PersonalModel:
    database, wearer = run.backends.database, Subjects.of("user", run.tenant_id, [user_id])
    async with database.transaction(run.tenant_id) as transaction:
        await transaction.get(User, user_id)
        if earlier := await versions.made_by_job(transaction, user_id, run.job_id):
            return earlier
        shared = await _shared(transaction.connection)
        incumbent = (await registry.in_service(transaction.connection, wearer)).personal.get(0)
        series = await recent_series(transaction.connection, wearer, MAX_TUNING_MINUTES)
    forecaster = await _forecaster(database, shared.version)

    def train() -> PersonalModel:
        from breathzone_bento.minute.personal import tune

        part, through = (incumbent.part, floor_minute(incumbent.trained_through)) if incumbent else (None, None)
        tuning = tune(forecaster, series, part, through)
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


async def _forecaster(database: Database, version: str) -> "Forecaster":
    if version not in _loaded:
        module = await asyncio.to_thread(import_module, "breathzone_bento.minute.forecaster")
        async with database.across_tenants() as connection:
            weights = await registry.shared_weights(connection, version)
        _loaded.clear()
        _loaded[version] = module.Forecaster.from_bytes(weights)
    return _loaded[version]
