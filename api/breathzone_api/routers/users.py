"""The people who wear devices."""

from uuid import UUID

from breathzone.accounts.users import service
from breathzone.accounts.users.schemas import UserCreate, UserRead, UserUpdate
from breathzone.kit.schemas import Batch, Page
from breathzone.store.paging import page_of
from breathzone.store.tables.accounts import User
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import CallerDep, PagingQuery, TransactionDep

router = guarded_router("users")


@router.post("/users", status_code=201, openapi_extra=allow("tenant"))
async def create_user(transaction: TransactionDep, wanted: UserCreate) -> UserRead:
    return (await service.create(transaction, [wanted]))[0]


@router.post("/users/bulk", status_code=201, openapi_extra=allow("tenant"))
async def create_users(transaction: TransactionDep, batch: Batch[UserCreate]) -> Page[UserRead]:
    """Enrol up to 2,000 people. The answer is in the same order."""
    return Page(items=await service.create(transaction, batch.items))


@router.get("/users", openapi_extra=allow("tenant"))
async def list_users(transaction: TransactionDep, paging: PagingQuery) -> Page[UserRead]:
    users, cursor = await page_of(transaction, User, paging)
    return Page(items=list(map(UserRead.of, users)), next=cursor)


@router.get("/users/{user_id}", openapi_extra=allow("tenant", "user"))
async def get_user(transaction: TransactionDep, user_id: UUID) -> UserRead:
    return UserRead.of(await transaction.get(User, user_id))


@router.patch("/users/{user_id}", openapi_extra=allow("tenant", "user"))
async def update_user(transaction: TransactionDep, caller: CallerDep, user_id: UUID, change: UserUpdate) -> UserRead:
    """A user key can add limits, and can never raise or remove the tenant's."""
    return UserRead.of(await service.update(transaction, user_id, change, by_user=caller.kind == "user"))
