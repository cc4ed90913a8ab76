"""Register and edit devices."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from sqlmodel import col, select

from breathzone.audit.service import record
from breathzone.calibrations.schemas import calibration_columns
from breathzone.devices.schemas import DeviceCreate, DeviceCreated, DeviceRead, DeviceUpdate
from breathzone.jobs.kinds import Recompute
from breathzone.jobs.service import enqueue
from breathzone.keys import service as keys
from breathzone.kit.database import Transaction
from breathzone.kit.errors import Conflict, NotFound
from breathzone.tables.accounts import User
from breathzone.tables.devices import Assignment, Calibration, Device
from breathzone.tables.measurements import DeviceState

_USE = """
SELECT device_id, last_upload_at, (
    SELECT user_id FROM assignments WHERE tenant_id = $1 AND device_id = device_states.device_id
        AND (start <= now()) IS NOT FALSE AND ("end" > now()) IS NOT FALSE
) AS user_id
FROM device_states WHERE tenant_id = $1 AND device_id = ANY($2)
"""


async def register(transaction: Transaction, batch: Sequence[DeviceCreate]) -> list[DeviceCreated]:
    """Register all of these devices or none."""
    await _require_users(transaction, {wanted.user_id for wanted in batch if wanted.user_id})
    await _require_unused(transaction, [wanted.external_id for wanted in batch if wanted.external_id])
    columns = {"name", "sensor", "interval_s", "external_id", "field_map"}
    devices = [Device(tenant_id=transaction.tenant_id, **wanted.model_dump(include=columns)) for wanted in batch]
    transaction.session.add_all(devices)
    await transaction.session.flush()
    secrets = [_equip(transaction, device, wanted) for device, wanted in zip(devices, batch, strict=True)]
    described = await describe(transaction, devices)
    return [DeviceCreated.of(device, key=secret) for device, secret in zip(described, secrets, strict=True)]


async def update(transaction: Transaction, device_id: UUID, change: DeviceUpdate) -> Device:
    device = await transaction.get(Device, device_id, lock=True)
    values = change.given()
    if values.get("external_id") not in (None, device.external_id):
        await _require_unused(transaction, [values["external_id"]])
    if values.get("interval_s", device.interval_s) != device.interval_s:
        enqueue(transaction, Recompute(device_id))
    device.sqlmodel_update(values)
    record(transaction, "device.updated", device_id=device_id, **values)
    return device


async def describe(transaction: Transaction, devices: Sequence[Device]) -> list[DeviceRead]:
    await transaction.session.flush()
    rows = await transaction.connection.fetch(_USE, transaction.tenant_id, [device.id for device in devices])
    use = {row["device_id"]: dict(row) for row in rows}
    return [DeviceRead.of(device, **use[device.id]) for device in devices if device.id in use]


def _equip(transaction: Transaction, device: Device, wanted: DeviceCreate) -> str:
    owner: dict[str, Any] = {"tenant_id": transaction.tenant_id, "device_id": device.id}
    # The EPA equation was fitted to Plantower sensors. On others it tends to hide exposure.
    calibration = calibration_columns(wanted.calibration or ("epa" if wanted.sensor == "plantower" else "none"))
    transaction.session.add_all([DeviceState(**owner), Calibration(**owner, version=1, **calibration)])
    record(transaction, "device.registered", device_id=device.id, calibration=calibration)
    if wanted.user_id:
        transaction.session.add(Assignment(**owner, user_id=wanted.user_id, start=wanted.since))
        record(transaction, "assignment.created", user_id=wanted.user_id, device_id=device.id, start=wanted.since)
    return keys.issue(transaction, "device", device_id=device.id).key


async def _require_users(transaction: Transaction, user_ids: set[UUID]) -> None:
    query = select(User.id).where(User.tenant_id == transaction.tenant_id, col(User.id).in_(user_ids))
    if user_ids and (missing := user_ids - set(await transaction.session.exec(query))):
        raise NotFound(f"user as {min(missing)}")


async def _require_unused(transaction: Transaction, external_ids: Sequence[str]) -> None:
    if not external_ids:
        return
    query = select(Device.external_id).where(
        Device.tenant_id == transaction.tenant_id, col(Device.external_id).in_(external_ids)
    )
    taken: Iterable[str | None] = await transaction.session.exec(query)
    name, uses = Counter([*external_ids, *taken]).most_common(1)[0]
    if uses > 1:
        raise Conflict(f"Another device has the external_id {name}.", code="external_id_taken")
