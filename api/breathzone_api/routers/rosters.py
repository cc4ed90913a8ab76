"""Repeating shifts in local time."""

from typing import Annotated
from uuid import UUID

from fastapi import Query

from breathzone.exposure.rosters import service
from breathzone.exposure.rosters.schemas import RosterCreate, RosterRead, RosterUpdate
from breathzone.kit.schemas import Page
from breathzone.store.paging import page_of
from breathzone.store.tables.stretches import Roster
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import CallerDep, PagingQuery, TransactionDep

READ, WRITE = allow("viewer", scoped=True), allow("field_worker", scoped=True)

router = guarded_router("rosters")


@router.post("/rosters", status_code=201, openapi_extra=WRITE)
async def create_roster(transaction: TransactionDep, wanted: RosterCreate) -> RosterRead:
    """Makes a period for each person and shift, past or to come. `GET /periods?roster_id=` lists them."""
    return (await service.describe(transaction, [await service.create(transaction, wanted)]))[0]


@router.get("/rosters", openapi_extra=READ)
async def list_rosters(transaction: TransactionDep, paging: PagingQuery) -> Page[RosterRead]:
    rosters, cursor = await page_of(transaction, Roster, paging)
    return Page(items=await service.describe(transaction, rosters), next=cursor)


@router.get("/rosters/{roster_id}", openapi_extra=READ)
async def get_roster(transaction: TransactionDep, roster_id: UUID) -> RosterRead:
    return (await service.describe(transaction, [await transaction.get(Roster, roster_id)]))[0]


@router.patch("/rosters/{roster_id}", openapi_extra=WRITE)
async def update_roster(
    transaction: TransactionDep, caller: CallerDep, roster_id: UUID, change: RosterUpdate
) -> RosterRead:
    """Extend it, or change its people or its pattern. Periods that have started stay, unless `since` is earlier."""
    return (await service.describe(transaction, [await service.update(transaction, caller, roster_id, change)]))[0]


@router.delete("/rosters/{roster_id}", status_code=204, openapi_extra=WRITE)
async def delete_roster(
    transaction: TransactionDep,
    caller: CallerDep,
    roster_id: UUID,
    with_past: Annotated[bool, Query(description="Also delete its periods that have started.")] = False,
) -> None:
    """Its periods that are still to come go with it."""
    await service.delete(transaction, caller, roster_id, with_past=with_past)
