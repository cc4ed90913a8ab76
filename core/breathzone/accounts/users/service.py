"""Create, edit and describe users."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

import msgspec

from breathzone.accounts.groups.service import add_members, groups_of
from breathzone.accounts.keys.callers import Caller
from breathzone.accounts.keys.rights import require_manager
from breathzone.accounts.limits import MAX_LIMITS, Limit
from breathzone.accounts.tenants.service import current
from breathzone.accounts.users.locking import lock_users
from breathzone.accounts.users.schemas import UserCreate, UserRead, UserUpdate
from breathzone.kit.errors import Conflict, Forbidden, Invalid
from breathzone.kit.times import now_minute
from breathzone.store.audit.service import event, record
from breathzone.store.database import Transaction
from breathzone.store.rows import Columns, insert, owned, require_unused
from breathzone.store.subjects import Subjects
from breathzone.store.tables.accounts import AuditEvent, User

# What alerts are judged by.
RULES = {"limits", "own_limits", "alert_pm25", "own_alert_pm25"}
DETAILS = {"name", "external_id", "attributes", "timezone"}

_SET_BY_STAFF = {"name", "external_id", "attributes"}
# Of several changes in one minute, the first knows what came before it.
_KEEP_ACTIVITY = "INSERT INTO past_activities VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
_SET_DETAILS = """
UPDATE users SET (name, external_id, attributes, timezone) = (new.name, new.external_id, new.attributes, new.timezone)
FROM json_populate_recordset(NULL::users, $2::text::json) AS new WHERE users.tenant_id = $1 AND users.id = new.id
"""


async def create(transaction: Transaction, caller: Caller, batch: Sequence[UserCreate]) -> list[UserRead]:
    if any(wanted.limits or wanted.alert_pm25 for wanted in batch):
        require_manager(caller)
    await require_unused(transaction, User, [wanted.external_id for wanted in batch])
    users = [
        owned(transaction, own_limits=[], own_alert_pm25=None, **wanted.model_dump(exclude={"group_ids"}))
        for wanted in batch
    ]
    await insert(transaction, User, users)
    events = [
        event(transaction, "user.created", user_id=user["id"], limits=user["limits"], alert_pm25=user["alert_pm25"])
        for user in users
    ]
    await insert(transaction, AuditEvent, events)
    joining = zip(users, batch, strict=True)
    await add_members(transaction, [(id_, user["id"]) for user, each in joining for id_ in groups_for(caller, each)])
    return await _describe(transaction, users)


async def update(transaction: Transaction, caller: Caller, user_id: UUID, change: UserUpdate) -> User:
    user = await transaction.get(User, user_id, lock=True)
    values = change.given()
    if caller.kind == "user":
        values = _as_own(values)
    elif values.keys() & RULES:
        require_manager(caller)
    if values.get("external_id") not in (None, user.external_id):
        await require_unused(transaction, User, [values["external_id"]])
    if values.get("activity", user.activity) != user.activity:
        await transaction.connection.execute(_KEEP_ACTIVITY, user.tenant_id, user_id, now_minute(), user.activity)
    user.sqlmodel_update(values)
    record(transaction, "user.updated", user_id=user.id, **values)
    return user


async def set_details(transaction: Transaction, wanted: Mapping[UUID, UserCreate]) -> None:
    """Replace the `DETAILS` of many users at once."""
    details = {user_id: each.model_dump(include=DETAILS) for user_id, each in wanted.items()}
    await lock_users(transaction.connection, Subjects.of("user", transaction.tenant_id, list(details)))
    rows = msgspec.json.encode([{"id": user_id} | values for user_id, values in details.items()])
    await transaction.connection.execute(_SET_DETAILS, transaction.tenant_id, rows.decode())
    events = [event(transaction, "user.updated", user_id=user_id, **values) for user_id, values in details.items()]
    await insert(transaction, AuditEvent, events)


async def set_own_limit(transaction: Transaction, user_id: UUID, limit: Limit, *, is_wanted: bool) -> None:
    """Add or remove one limit and leave the others, which another phone may have changed."""
    user = await transaction.get(User, user_id, lock=True)
    limits = [own for own in user.own_limits if (own["hours"], own["pm25"]) != (limit.hours, limit.pm25)]
    if is_wanted:
        limits.append(limit.model_dump())
    if len(limits) > MAX_LIMITS:
        raise Conflict(f"You can have {MAX_LIMITS} limits of your own. Remove one first.", code="too_many_limits")
    user.own_limits = limits
    record(transaction, "user.updated", user_id=user_id, own_limits=limits)


async def describe(transaction: Transaction, users: Sequence[User]) -> list[UserRead]:
    return await _describe(transaction, [user.model_dump() for user in users])


async def _describe(transaction: Transaction, users: Sequence[Columns]) -> list[UserRead]:
    default_pm25 = (await current(transaction)).alert_pm25
    groups = await groups_of(transaction, [user["id"] for user in users])
    return [
        UserRead.model_validate(
            user
            | {
                "attributes": {} if transaction.scope.user_id else user["attributes"],
                "group_ids": groups[user["id"]],
                "alert_pm25": user["alert_pm25"] or default_pm25,
                "alert_pm25_is_default": user["alert_pm25"] is None,
            }
        )
        for user in users
    ]


def groups_for(caller: Caller, wanted: UserCreate) -> list[UUID]:
    """A key that is limited to groups would lose sight of someone who is in none of them."""
    if wanted.group_ids or caller.group_ids is None:
        return wanted.group_ids
    if len(caller.group_ids) > 1:
        raise Invalid("group_ids must say which of this key's groups the person joins.", code="group_needed")
    return caller.group_ids


def _as_own(values: dict[str, Any]) -> dict[str, Any]:
    if refused := sorted(values.keys() & _SET_BY_STAFF):
        raise Forbidden(f"Only the tenant may change a user's {' and '.join(refused)}.")
    if "limits" in values:
        values["own_limits"] = values.pop("limits") or []
    if "alert_pm25" in values:
        values["own_alert_pm25"] = values.pop("alert_pm25")
    return values
