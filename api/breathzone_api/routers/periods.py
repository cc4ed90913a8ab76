"""Shifts and deployments, each with its figures and its verdict."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Response

from breathzone.exposure.periods import reading, service
from breathzone.exposure.periods.schemas import (
    PeriodCreate,
    PeriodId,
    PeriodPage,
    PeriodPaging,
    PeriodRead,
    PeriodUpdate,
)
from breathzone.exposure.stretches.schemas import RangePaging
from breathzone.kit.schemas import Batch, Page
from breathzone_api.access import allow, guarded_router
from breathzone_api.among import AmongDep
from breathzone_api.bodies import json_response
from breathzone_api.dependencies import CallerDep, TransactionDep

READ, WRITE = allow("viewer", scoped=True), allow("field_worker", scoped=True)

router = guarded_router("periods")


@router.post("/periods", status_code=201, response_model=PeriodRead, openapi_extra=WRITE)
async def create_period(transaction: TransactionDep, wanted: PeriodCreate) -> Response:
    """An exact repeat gives the period that is there. The same times with another label or attributes are 409."""
    (period_id,) = await service.create(transaction, [wanted])
    return json_response(await reading.read_one(transaction.connection, transaction.tenant_id, period_id), 201)


@router.post("/periods/bulk", status_code=201, openapi_extra=WRITE)
async def create_periods(transaction: TransactionDep, wanted: Batch[PeriodCreate]) -> Page[PeriodId]:
    return Page(items=[PeriodId(id=period_id) for period_id in await service.create(transaction, wanted.items)])


@router.get("/periods", response_model=PeriodPage, openapi_extra=READ)
async def list_periods(among: AmongDep, paging: Annotated[PeriodPaging, Query()]) -> Response:
    """In the order of their starts."""
    return json_response(await reading.page(await among.narrowed(paging, paging.user_id, paging.group_id), paging))


@router.get("/users/{user_id}/periods", response_model=PeriodPage, openapi_extra=allow("viewer", "user", scoped=True))
async def list_user_periods(among: AmongDep, user_id: UUID, paging: Annotated[RangePaging, Query()]) -> Response:
    """A user key gets no `attributes`."""
    return json_response(await reading.page(await among.narrowed(paging, user_id), PeriodPaging(**dict(paging))))


@router.get("/periods/{period_id}", response_model=PeriodRead, openapi_extra=READ)
async def read_period(among: AmongDep, period_id: UUID) -> Response:
    async with among.reading() as connection:
        return json_response(await reading.read_one(connection, among.tenant_id, period_id))


@router.patch("/periods/{period_id}", response_model=PeriodRead, openapi_extra=WRITE)
async def update_period(
    transaction: TransactionDep, caller: CallerDep, period_id: UUID, change: PeriodUpdate
) -> Response:
    await service.update(transaction, caller, period_id, change)
    return json_response(await reading.read_one(transaction.connection, transaction.tenant_id, period_id))


@router.delete("/periods/{period_id}", status_code=204, openapi_extra=WRITE)
async def delete_period(transaction: TransactionDep, caller: CallerDep, period_id: UUID) -> None:
    """The readings stay. A field worker may delete only what their own key recorded."""
    await service.delete(transaction, caller, period_id)
