"""How a sensor's readings are corrected, and whether to believe them."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Response

from breathzone.intake.calibrations import versions
from breathzone.intake.calibrations.colocation import Fit, FitRequest, fit_device
from breathzone.intake.calibrations.versions import CalibrationCreate, CalibrationCreated, CalibrationRead
from breathzone.intake.devices.health import DeviceHealth, health_of
from breathzone.kit.schemas import Moment, Page
from breathzone.kit.times import now_minute
from breathzone.store.paging import page_of
from breathzone.store.tables.devices import Calibration, Device
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.dependencies import PagingQuery, TransactionDep, minute_asked

router = guarded_router("calibrations")


@router.get("/devices/{device_id}/calibrations", openapi_extra=allow("viewer", scoped=True))
async def list_calibrations(transaction: TransactionDep, device_id: UUID, paging: PagingQuery) -> Page[CalibrationRead]:
    """Oldest first. Version 1 comes from the device's registration, and covers all time."""
    await transaction.get(Device, device_id)
    rows, cursor = await page_of(transaction, Calibration, paging, Calibration.device_id == device_id)
    return Page(items=list(map(CalibrationRead.of, rows)), next=cursor)


@router.post("/devices/{device_id}/calibrations", status_code=201, openapi_extra=allow("manager"))
async def create_calibration(
    transaction: TransactionDep, device_id: UUID, wanted: CalibrationCreate
) -> CalibrationCreated:
    """Add a version. New readings follow it at once, and a job recomputes the history that it covers."""
    return await versions.create(transaction, device_id, wanted)


@router.post("/devices/{device_id}/calibrations/fit", openapi_extra=allow("manager"))
async def fit_calibration(transaction: TransactionDep, device_id: UUID, wanted: FitRequest) -> Fit:
    """Fit the device's raw readings to a reference's values, and compare raw, EPA and the fit on the later half."""
    return await fit_device(transaction, device_id, wanted)


@router.get("/devices/{device_id}/health", response_model=DeviceHealth, openapi_extra=allow("viewer", scoped=True))
async def get_device_health(
    transaction: TransactionDep,
    device_id: UUID,
    at: Annotated[Moment | None, Query(description="By default now, with the minute that is still open.")] = None,
    hours: Annotated[int, Query(ge=1, le=744, description="How far back to look for flags.")] = 24,
) -> Response:
    """When the device was last seen, and whether it was stuck, saturated or in very humid air."""
    return json_response(await health_of(transaction, device_id, minute_asked(at) if at else now_minute() + 1, hours))
