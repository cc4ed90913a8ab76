"""Create and edit users."""

from uuid import UUID

from breathzone.audit.service import record
from breathzone.kit.database import Transaction
from breathzone.kit.errors import Forbidden
from breathzone.tables.accounts import User
from breathzone.users.schemas import UserCreate, UserUpdate


def create(transaction: Transaction, wanted: UserCreate) -> User:
    user = User(tenant_id=transaction.tenant_id, **wanted.model_dump(include=set(UserCreate.model_fields)))
    transaction.session.add(user)
    record(transaction, "user.created", user_id=user.id, limits=user.limits)
    return user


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
