"""Groups of users: a crew, a similar exposure group, an arm of a study."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from sqlmodel import col, select

from breathzone.accounts.groups.schemas import GroupCreate, GroupRead, GroupUpdate
from breathzone.kit.errors import NotFound
from breathzone.store.audit.service import event, record
from breathzone.store.database import Transaction
from breathzone.store.rows import insert
from breathzone.store.tables.accounts import AuditEvent, Group, Membership, User

_SIZES = "SELECT group_id, count(*) FROM memberships WHERE tenant_id = $1 AND group_id = ANY($2) GROUP BY group_id"
_COUNT = "SELECT count(*) FROM groups WHERE tenant_id = $1 AND id = ANY($2)"
_JOIN = """
INSERT INTO memberships (tenant_id, group_id, user_id) SELECT $1, * FROM unnest($2::uuid[], $3::uuid[])
ON CONFLICT DO NOTHING RETURNING group_id, user_id
"""
_LEAVE = "DELETE FROM memberships WHERE tenant_id = $1 AND group_id = $2 AND user_id = $3 RETURNING true"
_OF_USERS = "SELECT user_id, group_id FROM memberships WHERE tenant_id = $1 AND user_id = ANY($2) ORDER BY group_id"


def create(transaction: Transaction, wanted: GroupCreate) -> Group:
    group = Group(tenant_id=transaction.tenant_id, **wanted.model_dump())
    transaction.session.add(group)
    record(transaction, "group.created", group_id=group.id, **wanted.model_dump())
    return group


async def update(transaction: Transaction, group_id: UUID, change: GroupUpdate) -> Group:
    group = await transaction.get(Group, group_id, lock=True)
    group.sqlmodel_update(change.given())
    record(transaction, "group.updated", group_id=group_id, **change.given())
    return group


async def delete(transaction: Transaction, group_id: UUID) -> None:
    await transaction.session.delete(await transaction.get(Group, group_id, lock=True))
    record(transaction, "group.deleted", group_id=group_id)


async def describe(transaction: Transaction, groups: Sequence[Group]) -> list[GroupRead]:
    rows = await transaction.connection.fetch(_SIZES, transaction.tenant_id, [group.id for group in groups])
    sizes = {group_id: size for group_id, size in rows}  # noqa: C416
    return [GroupRead.of(group, members=sizes.get(group.id, 0)) for group in groups]


async def require_groups(transaction: Transaction, group_ids: Iterable[UUID]) -> None:
    wanted = set(group_ids)
    if wanted and await transaction.connection.fetchval(_COUNT, transaction.tenant_id, wanted) < len(wanted):
        raise NotFound("group")


async def add_members(transaction: Transaction, pairs: Sequence[tuple[UUID, UUID]]) -> None:
    """Take (group id, user id) pairs of users who exist. Those who are members already are left alone."""
    if not pairs:
        return
    group_ids, user_ids = zip(*pairs, strict=True)
    await require_groups(transaction, group_ids)
    joined = await transaction.connection.fetch(_JOIN, transaction.tenant_id, group_ids, user_ids)
    events = [event(transaction, "group.joined", user_id=user_id, group_id=group_id) for group_id, user_id in joined]
    await insert(transaction, AuditEvent, events)


async def remove_member(transaction: Transaction, group_id: UUID, user_id: UUID) -> None:
    await transaction.get(Group, group_id)
    await transaction.get(User, user_id)
    if await transaction.connection.fetchval(_LEAVE, transaction.tenant_id, group_id, user_id):
        record(transaction, "group.left", user_id=user_id, group_id=group_id)


async def groups_of(transaction: Transaction, user_ids: Sequence[UUID]) -> dict[UUID, list[UUID]]:
    groups: dict[UUID, list[UUID]] = {user_id: [] for user_id in user_ids}
    for user_id, group_id in await transaction.connection.fetch(_OF_USERS, transaction.tenant_id, user_ids):
        groups[user_id].append(group_id)
    return groups


async def in_group(transaction: Transaction, user_id_column: Any, group_id: UUID) -> Any:
    """Return a condition that keeps the rows of this group's members."""
    await transaction.get(Group, group_id)
    own = Membership.tenant_id == transaction.tenant_id, Membership.group_id == group_id
    return col(user_id_column).in_(select(Membership.user_id).where(*own))
