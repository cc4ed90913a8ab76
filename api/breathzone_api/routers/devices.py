"""Sensors."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Response

from breathzone.intake.calibrations.raw_minutes import MAX_RAW_DAYS, as_raw
from breathzone.intake.devices import service
from breathzone.intake.devices.health import DeviceHealth, health_of
from breathzone.intake.devices.restoring import restore
from breathzone.intake.devices.schemas import (
    DeviceCreate,
    DeviceCreated,
    DeviceFilter,
    DeviceRead,
    DeviceUpdate,
    Restoration,
    Restored,
)
from breathzone.kit.errors import Invalid
from breathzone.kit.schemas import Batch, Moment, Page
from breathzone.kit.times import DAY_MINUTES, END_MINUTE, ceil_minute, floor_minute, now_minute
from breathzone.record.minutes.series import MAX_SERIES_ITEMS, SeriesPage, Step, read_series
from breathzone.store.subjects import Subjects
from breathzone.store.tables.devices import Device
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.dependencies import CallerDep, TransactionDep, minute_asked

router = guarded_router("devices")


@router.post("/devices", status_code=201, openapi_extra=allow("field_worker", scoped=True))
async def register_device(transaction: TransactionDep, wanted: DeviceCreate) -> DeviceCreated:
    return (await service.register(transaction, [wanted]))[0]


@router.post("/devices/bulk", status_code=201, openapi_extra=allow("field_worker", scoped=True))
async def register_devices(transaction: TransactionDep, batch: Batch[DeviceCreate]) -> Page[DeviceCreated]:
    """Register up to 2,000 devices. The answer is in the same order, and shows each key this once."""
    return Page(items=await service.register(transaction, batch.items))


@router.get("/devices", openapi_extra=allow("viewer", scoped=True))
async def list_devices(transaction: TransactionDep, wanted: Annotated[DeviceFilter, Query()]) -> Page[DeviceRead]:
    return await service.search(transaction, wanted)


@router.get("/devices/{device_id}", openapi_extra=allow("viewer", scoped=True))
async def get_device(transaction: TransactionDep, device_id: UUID) -> DeviceRead:
    return await service.read(transaction, device_id)


@router.patch("/devices/{device_id}", openapi_extra=allow("field_worker", scoped=True))
async def update_device(transaction: TransactionDep, device_id: UUID, change: DeviceUpdate) -> DeviceRead:
    """A key that is limited to groups may only rename a device that others have worn too."""
    await service.update(transaction, device_id, change)
    return await service.read(transaction, device_id)


@router.get(
    "/devices/{device_id}/health",
    response_model=DeviceHealth,
    openapi_extra=allow("viewer", "user", scoped=True, blinded=True),
)
async def get_device_health(
    transaction: TransactionDep,
    caller: CallerDep,
    device_id: UUID,
    at: Annotated[Moment | None, Query(description="By default now, with the minute that is still open.")] = None,
    hours: Annotated[int, Query(ge=1, le=744, description="How far back to look for flags and faults.")] = 24,
) -> Response:
    """When the device was last seen, whether to believe it, and what became of readings that were left out.

    A user key is told of its own time with the device, and a blinded one of no flag that would give away a level.
    """
    at_minute = minute_asked(at) if at else now_minute() + 1
    return json_response(await health_of(transaction, device_id, at_minute, hours, blinded=caller.is_blinded))


@router.get("/devices/{device_id}/series", response_model=SeriesPage, openapi_extra=allow("viewer", scoped=True))
async def get_device_series(
    transaction: TransactionDep,
    device_id: UUID,
    start: Annotated[Moment | None, Query(description="By default, 24 hours before `end`.")] = None,
    end: Annotated[Moment | None, Query(description="Not included. By default, now.")] = None,
    step: Step = "1m",
    raw: Annotated[bool, Query(description=f"Before calibration, for at most {MAX_RAW_DAYS} days.")] = False,
    limit: Annotated[int, Query(ge=1, le=MAX_SERIES_ITEMS)] = MAX_SERIES_ITEMS,
    cursor: Annotated[int | None, Query(ge=0, le=END_MINUTE, description="The `next` of the page before.")] = None,
) -> Response:
    """The device's own means, whoever wore it, in the form of a user's series."""
    await transaction.get(Device, device_id)
    if start and end and start > end:
        raise Invalid("end must not be before start.")
    end_minute = ceil_minute(end) if end else now_minute() + 1
    start_minute = cursor or (floor_minute(start) if start else end_minute - DAY_MINUTES)
    connection, device = transaction.connection, Subjects.of("device", transaction.tenant_id, [device_id])
    page = await read_series(connection, device, start_minute, end_minute, step, limit)
    return json_response(await as_raw(connection, device, page, step) if raw else page)


@router.post("/devices/{device_id}/set-aside/restore", openapi_extra=allow("manager"))
async def restore_set_aside(transaction: TransactionDep, device_id: UUID, wanted: Restoration) -> Restored:
    """Put the readings that a reset clock dated into the record, moved by `shift_s`."""
    return Restored(readings=await restore(transaction, device_id, wanted))
