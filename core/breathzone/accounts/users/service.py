"""Create and edit users."""

from collections.abc import Sequence
from uuid import UUID

from breathzone.accounts.users.schemas import UserCreate, UserRead, UserUpdate
from breathzone.kit.errors import Forbidden
from breathzone.store.audit.service import event, record
from breathzone.store.database import Transaction
from breathzone.store.rows import insert, owned
from breathzone.store.tables.accounts import AuditEvent, User


async def create(transaction: Transaction, batch: Sequence[UserCreate]) -> list[UserRead]:
    users = [owned(transaction, own_limits=[], **wanted.model_dump()) for wanted in batch]
    await insert(transaction, User, users)
    events = [event(transaction, "user.created", user_id=user["id"], limits=user["limits"]) for user in users]
    await insert(transaction, AuditEvent, events)
    return list(map(UserRead.model_validate, users))


async def update(transaction: Transaction, user_id: UUID, change: UserUpdate, *, by_user: bool) -> User:
    user = await transaction.get(User, user_id, lock=True)
    values = change.given()
    if by_user and "name" in values:
        raise Forbidden("Only the tenant may rename a user.")
    if by_user and "limits" in values:
        values["own_limits"] = values.pop("limits") or []
    user.sqlmodel_update(values)
    record(transaction, "user.updated", user_id=user.id, **values)
    return user
