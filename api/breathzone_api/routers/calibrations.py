"""How a sensor's readings are corrected, and on what evidence."""

from functools import partial
from uuid import UUID

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from breathzone.intake.calibrations import versions
from breathzone.intake.calibrations.colocation import Fit, FitRequest, fit_device
from breathzone.intake.calibrations.pools import MAX_REQUEST_BYTES, PoolFit, PoolRequest, fit_pool
from breathzone.intake.calibrations.versions import CalibrationCreate, CalibrationCreated, CalibrationRead
from breathzone.intake.calibrations.weighings import Corrected, Weighing, correct_period
from breathzone.kit.errors import Malformed
from breathzone.kit.schemas import Page
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import offload, read_body
from breathzone_api.dependencies import CallerDep, ContextDep, PagingQuery, TransactionDep

router = guarded_router("calibrations")

_MAY_CALIBRATE = allow("manager", scoped=True)
# The route reads its own body, which may be larger than other JSON.
_POOL = {"required": True, "content": {"application/json": {"schema": PoolRequest.model_json_schema()}}}


@router.get("/devices/{device_id}/calibrations", openapi_extra=allow("viewer", scoped=True))
async def list_calibrations(transaction: TransactionDep, device_id: UUID, paging: PagingQuery) -> Page[CalibrationRead]:
    """Oldest first. Version 1 comes from the device's registration, and covers all time."""
    return await versions.listed(transaction, device_id, paging)


@router.post("/devices/{device_id}/calibrations", status_code=201, openapi_extra=_MAY_CALIBRATE)
async def create_calibration(
    transaction: TransactionDep, device_id: UUID, wanted: CalibrationCreate
) -> CalibrationCreated:
    """Add a version. New readings follow it at once, and a job recomputes the history that it covers."""
    return await versions.create(transaction, device_id, wanted)


@router.post("/devices/{device_id}/calibrations/fit", openapi_extra=_MAY_CALIBRATE)
async def fit_calibration(transaction: TransactionDep, device_id: UUID, wanted: FitRequest) -> Fit:
    """Fit the device's raw readings to a reference's values, and compare raw, EPA and the fit on the later half."""
    return await fit_device(transaction, device_id, wanted)


@router.post("/calibrations/colocation", openapi_extra=_MAY_CALIBRATE | {"requestBody": _POOL})
async def fit_colocation(request: Request, context: ContextDep, caller: CallerDep) -> PoolFit:
    """Fit each device of a pool to one reference file, and give the spread between them. At most 32 MiB."""
    wanted = await offload(_pool_request, await read_body(request, MAX_REQUEST_BYTES))
    begin = partial(context.backends.database.transaction, caller.tenant_id, caller.key_id, caller.scope)
    return await fit_pool(begin, wanted)


@router.post("/periods/{period_id}/weighing", status_code=201, openapi_extra=_MAY_CALIBRATE)
async def weigh_period(transaction: TransactionDep, period_id: UUID, weighing: Weighing) -> Corrected:
    """Calibrate the devices that were worn in this period, for this period, so that its mean is the filter's."""
    return await correct_period(transaction, period_id, weighing)


def _pool_request(body: bytes) -> PoolRequest:
    try:
        return PoolRequest.model_validate_json(body)
    except ValidationError as error:
        faults = error.errors()
    if faults[0]["type"] == "json_invalid":
        raise Malformed(f"The body is not JSON: {faults[0]['ctx']['error']}.")
    raise RequestValidationError([fault | {"loc": ("body", *fault["loc"])} for fault in faults])
