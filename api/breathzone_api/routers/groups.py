"""Crews, similar exposure groups and the arms of a study."""

from uuid import UUID

from breathzone.accounts.groups import service
from breathzone.accounts.groups.schemas import GroupCreate, GroupRead, GroupUpdate
from breathzone.kit.schemas import Page
from breathzone.store.paging import page_of
from breathzone.store.tables.accounts import Group, User
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import PagingQuery, TransactionDep

router = guarded_router("groups")


@router.post("/groups", status_code=201, openapi_extra=allow("manager"))
async def create_group(transaction: TransactionDep, wanted: GroupCreate) -> GroupRead:
    return GroupRead.of(service.create(transaction, wanted), members=0)


@router.get("/groups", openapi_extra=allow("viewer", scoped=True))
async def list_groups(transaction: TransactionDep, paging: PagingQuery) -> Page[GroupRead]:
    groups, cursor = await page_of(transaction, Group, paging)
    return Page(items=await service.describe(transaction, groups), next=cursor)


@router.get("/groups/{group_id}", openapi_extra=allow("viewer", scoped=True))
async def get_group(transaction: TransactionDep, group_id: UUID) -> GroupRead:
    """`GET /users?group_id=` lists its members."""
    return (await service.describe(transaction, [await transaction.get(Group, group_id)]))[0]


@router.patch("/groups/{group_id}", openapi_extra=allow("manager"))
async def update_group(transaction: TransactionDep, group_id: UUID, change: GroupUpdate) -> GroupRead:
    return (await service.describe(transaction, [await service.update(transaction, group_id, change)]))[0]


@router.delete("/groups/{group_id}", status_code=204, openapi_extra=allow("manager"))
async def delete_group(transaction: TransactionDep, group_id: UUID) -> None:
    """Its members stay as users. A key that was limited to it no longer reaches them."""
    await service.delete(transaction, group_id)


@router.put("/groups/{group_id}/members/{user_id}", status_code=204, openapi_extra=allow("field_worker", scoped=True))
async def add_member(transaction: TransactionDep, group_id: UUID, user_id: UUID) -> None:
    await transaction.get(User, user_id)
    await service.add_members(transaction, [(group_id, user_id)])


@router.delete("/groups/{group_id}/members/{user_id}", status_code=204, openapi_extra=allow("manager", scoped=True))
async def remove_member(transaction: TransactionDep, group_id: UUID, user_id: UUID) -> None:
    await service.remove_member(transaction, group_id, user_id)
