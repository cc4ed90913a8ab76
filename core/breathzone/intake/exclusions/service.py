"""Exclude time, and undo that. Minutes follow as soon as it is stored; alerts and cached forecasts are told here."""

from uuid import UUID

from breathzone.accounts.keys.callers import Caller
from breathzone.accounts.reach import require_own_time
from breathzone.accounts.users.changes import touch_users
from breathzone.alerts.corrections import correct_alerts
from breathzone.exposure.stretches.writing import described, require_may_delete, require_users
from breathzone.intake.exclusions.schemas import ExclusionCreate
from breathzone.kit.errors import Forbidden
from breathzone.kit.times import time_of
from breathzone.record.minutes.filling import MAX_HOLD_MINUTES
from breathzone.store.audit.service import record
from breathzone.store.cache import Cache
from breathzone.store.database import Transaction
from breathzone.store.tables.accounts import Key
from breathzone.store.tables.devices import Device
from breathzone.store.tables.stretches import Exclusion

_WEARERS = """
SELECT DISTINCT user_id FROM wearings WHERE tenant_id = $1 AND device_id = $2 AND end_minute > $3 AND start_minute < $4
"""


async def create(transaction: Transaction, cache: Cache, caller: Caller, wanted: ExclusionCreate) -> UUID:
    key = await transaction.get(Key, caller.key_id)
    start_minute, end_minute = wanted.minutes
    exclusion = Exclusion(
        tenant_id=transaction.tenant_id,
        start_minute=start_minute,
        end_minute=end_minute,
        key_id=key.id,
        author=key.label or f"{key.role} key {key.hint}",
        **wanted.model_dump(include={"user_id", "device_id", "reason"}),
    )
    user_ids = await _people_touched(transaction, exclusion)
    transaction.session.add(exclusion)
    await _follow(transaction, cache, "exclusion.created", exclusion, user_ids)
    return exclusion.id


async def delete(transaction: Transaction, cache: Cache, caller: Caller, exclusion_id: UUID) -> None:
    exclusion = await transaction.get(Exclusion, exclusion_id)
    require_may_delete(caller, exclusion.key_id)
    user_ids = await _people_touched(transaction, exclusion)
    await transaction.session.delete(exclusion)
    await _follow(transaction, cache, "exclusion.deleted", exclusion, user_ids)


async def _people_touched(transaction: Transaction, exclusion: Exclusion) -> list[UUID]:
    """Refuse if any of them is beyond the caller's scope."""
    if exclusion.device_id is None:
        assert exclusion.user_id
        await require_users(transaction, [exclusion.user_id])
        return [exclusion.user_id]
    device_id, minutes = exclusion.device_id, (exclusion.start_minute, exclusion.end_minute)
    await transaction.get(Device, device_id, lock=True)
    await require_own_time(transaction, device_id, time_of(minutes[0]), time_of(minutes[1]))
    wearers = await transaction.connection.fetch(_WEARERS, transaction.tenant_id, device_id, *minutes)
    if not wearers and not transaction.scope.everyone:
        raise Forbidden("Nobody whom this key reaches had the device in that time.", code="whole_tenant_needed")
    return [row[0] for row in wearers]


async def _follow(
    transaction: Transaction, cache: Cache, action: str, exclusion: Exclusion, user_ids: list[UUID]
) -> None:
    # A reason may name a person, so it is audited only where their erasure would find it.
    details = described(exclusion, "user_id", "reason") if exclusion.user_id else described(exclusion, "device_id")
    record(transaction, action, **details)
    await transaction.session.flush()
    minutes = exclusion.start_minute, exclusion.end_minute + MAX_HOLD_MINUTES
    touched = await touch_users(transaction.connection, cache, transaction.tenant_id, user_ids, *minutes)
    await correct_alerts(transaction, touched)
