"""Register and edit devices."""

from collections.abc import Sequence
from uuid import UUID

from breathzone.accounts.keys import service as keys
from breathzone.intake.devices.schemas import DeviceCreate, DeviceCreated, DeviceRead, DeviceUpdate
from breathzone.kit.errors import NotFound, in_row
from breathzone.record.calibrations.schemas import calibration_columns
from breathzone.store.audit.service import event, record
from breathzone.store.database import Transaction
from breathzone.store.jobs.kinds import Recompute
from breathzone.store.jobs.service import enqueue
from breathzone.store.rows import Columns, insert, owned, require_unused
from breathzone.store.tables.accounts import AuditEvent
from breathzone.store.tables.devices import IS_WORN_NOW, Assignment, Calibration, Device
from breathzone.store.tables.measurements import DeviceState

_USE = f"""
SELECT device_id, last_upload_at, (
    SELECT user_id FROM assignments WHERE tenant_id = $1 AND device_id = device_states.device_id
        AND {IS_WORN_NOW}
) AS user_id
FROM device_states WHERE tenant_id = $1 AND device_id = ANY($2)
"""
_USERS = """
SELECT (SELECT id FROM users WHERE tenant_id = $1 AND id = wanted.id) FROM unnest($2::uuid[]) AS wanted (id)
"""


async def register(transaction: Transaction, batch: Sequence[DeviceCreate]) -> list[DeviceCreated]:
    """Register all of these devices or none."""
    await _require_users(transaction, [wanted.user_id for wanted in batch])
    await require_unused(transaction, Device, [wanted.external_id for wanted in batch])
    columns = {"name", "sensor", "interval_s", "external_id", "field_map"}
    devices = [owned(transaction, **wanted.model_dump(include=columns)) for wanted in batch]
    ids = [device["id"] for device in devices]
    await insert(transaction, Device, devices)
    await insert(transaction, DeviceState, [{"tenant_id": transaction.tenant_id, "device_id": id_} for id_ in ids])
    await _calibrate(transaction, ids, batch)
    await _assign(transaction, ids, batch)
    secrets = await keys.issue_to_devices(transaction, ids)
    use = await _use(transaction, ids)
    return [
        DeviceCreated(**device, **use[device["id"]], last_fault=None, last_fault_at=None, key=secret)
        for device, secret in zip(devices, secrets, strict=True)
    ]


async def update(transaction: Transaction, device_id: UUID, change: DeviceUpdate) -> Device:
    device = await transaction.get(Device, device_id, lock=True)
    values = change.given()
    if values.get("external_id") not in (None, device.external_id):
        await require_unused(transaction, Device, [values["external_id"]])
    if values.get("interval_s", device.interval_s) != device.interval_s:
        enqueue(transaction, Recompute(device_id))
    device.sqlmodel_update(values)
    record(transaction, "device.updated", device_id=device_id, **values)
    return device


async def describe(transaction: Transaction, devices: Sequence[Device]) -> list[DeviceRead]:
    await transaction.session.flush()
    use = await _use(transaction, [device.id for device in devices])
    return [DeviceRead.of(device, **use[device.id]) for device in devices if device.id in use]


async def _use(transaction: Transaction, device_ids: Sequence[UUID]) -> dict[UUID, Columns]:
    rows = await transaction.connection.fetch(_USE, transaction.tenant_id, device_ids)
    return {row["device_id"]: dict(row) for row in rows}


async def _calibrate(transaction: Transaction, device_ids: Sequence[UUID], batch: Sequence[DeviceCreate]) -> None:
    calibrations, events = [], []
    for device_id, wanted in zip(device_ids, batch, strict=True):
        # The EPA equation was fitted to Plantower sensors. On others it tends to hide exposure.
        chosen = calibration_columns(wanted.calibration or ("epa" if wanted.sensor == "plantower" else "none"))
        calibrations.append(owned(transaction, device_id=device_id, version=1, **chosen))
        events.append(event(transaction, "device.registered", device_id=device_id, calibration=chosen))
    await insert(transaction, Calibration, calibrations)
    await insert(transaction, AuditEvent, events)


async def _assign(transaction: Transaction, device_ids: Sequence[UUID], batch: Sequence[DeviceCreate]) -> None:
    worn: list[Columns] = [
        {"user_id": wanted.user_id, "device_id": device_id, "start": wanted.since}
        for device_id, wanted in zip(device_ids, batch, strict=True)
        if wanted.user_id
    ]
    await insert(transaction, Assignment, [owned(transaction, **each) for each in worn])
    await insert(transaction, AuditEvent, [event(transaction, "assignment.created", **each) for each in worn])


async def _require_users(transaction: Transaction, user_ids: Sequence[UUID | None]) -> None:
    known = {row[0] for row in await transaction.connection.fetch(_USERS, transaction.tenant_id, user_ids)}
    for index, user_id in enumerate(user_ids):
        if user_id and user_id not in known:
            raise in_row(NotFound(f"user as {user_id}"), "user_id", index, len(user_ids))
