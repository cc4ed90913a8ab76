"""How a sensor's readings are corrected, and whether to believe them."""

from uuid import UUID

from breathzone.intake.calibrations import versions
from breathzone.intake.calibrations.colocation import Fit, FitRequest, fit_device
from breathzone.intake.calibrations.versions import CalibrationCreate, CalibrationCreated, CalibrationRead
from breathzone.kit.schemas import Page
from breathzone.store.paging import page_of
from breathzone.store.tables.devices import Calibration, Device
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import PagingQuery, TransactionDep

router = guarded_router("calibrations")


@router.get("/devices/{device_id}/calibrations", openapi_extra=allow("viewer", scoped=True))
async def list_calibrations(transaction: TransactionDep, device_id: UUID, paging: PagingQuery) -> Page[CalibrationRead]:
    """Oldest first. Version 1 comes from the device's registration, and covers all time."""
    await transaction.get(Device, device_id)
    rows, cursor = await page_of(transaction, Calibration, paging, Calibration.device_id == device_id)
    return Page(items=list(map(CalibrationRead.of, rows)), next=cursor)


@router.post("/devices/{device_id}/calibrations", status_code=201, openapi_extra=allow("manager", scoped=True))
async def create_calibration(
    transaction: TransactionDep, device_id: UUID, wanted: CalibrationCreate
) -> CalibrationCreated:
    """Add a version. New readings follow it at once, and a job recomputes the history that it covers."""
    return await versions.create(transaction, device_id, wanted)


@router.post("/devices/{device_id}/calibrations/fit", openapi_extra=allow("manager"))
async def fit_calibration(transaction: TransactionDep, device_id: UUID, wanted: FitRequest) -> Fit:
    """Fit the device's raw readings to a reference's values, and compare raw, EPA and the fit on the later half."""
    return await fit_device(transaction, device_id, wanted)
