"""The people who wear devices."""

from typing import Annotated
from uuid import UUID

from fastapi import Query
from pydantic import Field
from sqlmodel import func

from breathzone.accounts.groups.service import in_group
from breathzone.accounts.limits import Limit
from breathzone.accounts.users import service
from breathzone.accounts.users.changes import touch_users
from breathzone.accounts.users.schemas import UserCreate, UserRead, UserUpdate
from breathzone.alerts.corrections import changing_rules
from breathzone.kit.schemas import Batch, Page, Text
from breathzone.store.paging import Paging, containing, page_of
from breathzone.store.tables.accounts import User
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import CallerDep, ContextDep, TransactionDep

router = guarded_router("users")

_THEIR_OWN = allow("manager", "user", scoped=True, blinded=True)


class UserFilter(Paging):
    search: Text | None = Field(None, description="Only names and external ids that contain this, in any letter case.")
    name: list[Text] = Field([], max_length=200, description="Only these whole names, in any letter case.")
    external_id: Text | None = None
    group_id: UUID | None = None


@router.post("/users", status_code=201, openapi_extra=allow("field_worker", scoped=True))
async def create_user(transaction: TransactionDep, caller: CallerDep, wanted: UserCreate) -> UserRead:
    """A repeated `external_id` is 409, so a retry makes no twin."""
    return (await service.create(transaction, caller, [wanted]))[0]


@router.post("/users/bulk", status_code=201, openapi_extra=allow("field_worker", scoped=True))
async def create_users(transaction: TransactionDep, caller: CallerDep, batch: Batch[UserCreate]) -> Page[UserRead]:
    """Enrol up to 2,000 people. The answer is in the same order."""
    return Page(items=await service.create(transaction, caller, batch.items))


@router.get("/users", openapi_extra=allow("viewer", scoped=True))
async def list_users(transaction: TransactionDep, wanted: Annotated[UserFilter, Query()]) -> Page[UserRead]:
    conditions = [containing(wanted.search, User.name, User.external_id)] if wanted.search else []
    if wanted.name:
        conditions.append(func.lower(User.name).in_([func.lower(name) for name in wanted.name]))
    if wanted.external_id:
        conditions.append(User.external_id == wanted.external_id)
    if wanted.group_id:
        conditions.append(await in_group(transaction, User.id, wanted.group_id))
    users, cursor = await page_of(transaction, User, wanted, *conditions)
    return Page(items=await service.describe(transaction, users), next=cursor)


@router.get("/users/{user_id}", openapi_extra=allow("viewer", "user", scoped=True, blinded=True))
async def get_user(transaction: TransactionDep, user_id: UUID) -> UserRead:
    return (await service.describe(transaction, [await transaction.get(User, user_id)]))[0]


@router.patch("/users/{user_id}", openapi_extra=allow("field_worker", "user", scoped=True, blinded=True))
async def update_user(
    transaction: TransactionDep, context: ContextDep, caller: CallerDep, user_id: UUID, change: UserUpdate
) -> UserRead:
    """A user key adds limits and an alert level of its own. Only a manager changes those that the tenant set."""
    if change.model_fields_set & service.RULES:
        async with changing_rules(transaction, [user_id]):
            user = await service.update(transaction, caller, user_id, change)
            await touch_users(transaction.connection, context.backends.cache, transaction.tenant_id, [user_id])
    else:
        user = await service.update(transaction, caller, user_id, change)
    return (await service.describe(transaction, [user]))[0]


@router.post("/users/{user_id}/own-limits", status_code=204, openapi_extra=_THEIR_OWN)
async def add_own_limit(transaction: TransactionDep, user_id: UUID, limit: Limit) -> None:
    """Add one limit to `own_limits`. The same one again changes nothing."""
    async with changing_rules(transaction, [user_id]):
        await service.set_own_limit(transaction, user_id, limit, is_wanted=True)


@router.delete("/users/{user_id}/own-limits", status_code=204, openapi_extra=_THEIR_OWN)
async def remove_own_limit(transaction: TransactionDep, user_id: UUID, limit: Annotated[Limit, Query()]) -> None:
    """Remove the limit with these `hours` and `pm25` from `own_limits`, if it is there."""
    async with changing_rules(transaction, [user_id]):
        await service.set_own_limit(transaction, user_id, limit, is_wanted=False)
