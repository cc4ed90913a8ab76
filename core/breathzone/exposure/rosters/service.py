"""A roster makes ordinary periods, which can then be corrected one by one."""

from collections.abc import Collection, Sequence
from datetime import date
from uuid import UUID

import msgspec

from breathzone.accounts.groups.service import require_groups
from breathzone.accounts.keys.callers import Caller
from breathzone.exposure.days import local_date
from breathzone.exposure.rosters.schemas import RosterCreate, RosterRead, RosterUpdate, Shift
from breathzone.exposure.rosters.shifts import DatedShift, dated_shifts
from breathzone.exposure.stretches.schemas import MAX_DAYS
from breathzone.exposure.stretches.writing import require_may_delete, require_users
from breathzone.kit.errors import Forbidden, Invalid
from breathzone.kit.times import ceil_minute, now_minute
from breathzone.store.audit.service import event, record
from breathzone.store.database import Transaction
from breathzone.store.rows import insert
from breathzone.store.tables.accounts import AuditEvent
from breathzone.store.tables.stretches import Roster

MAX_PERIODS = 50_000

_PATTERN = {"name", "timezone", "first_date", "last_date", "cycle"}

_GROUP = "SELECT user_id FROM memberships WHERE tenant_id = $1 AND group_id = $2"
_ZONES = "SELECT DISTINCT timezone FROM users WHERE tenant_id = $1 AND id = ANY($2)"
_MEMBERS = "SELECT user_id FROM roster_members WHERE tenant_id = $1 AND roster_id = $2"
_JOIN = "INSERT INTO roster_members SELECT $1, $2, unnest($3::uuid[])"
_LEAVE = "DELETE FROM roster_members WHERE tenant_id = $1 AND roster_id = $2 AND user_id = ANY($3)"
_DESCRIBE = """
SELECT ARRAY(SELECT user_id FROM roster_members WHERE tenant_id = $1 AND roster_id = roster ORDER BY user_id),
    (SELECT count(*) FROM periods WHERE tenant_id = $1 AND roster_id = roster)
FROM unnest($2::uuid[]) AS roster
"""
_SHIFTS = """
unnest($3::uuid[]) AS person,
jsonb_to_recordset($4::text::jsonb) AS shift (start_minute int, end_minute int, label text, attributes jsonb)
"""
_ADD = f"""
INSERT INTO periods (tenant_id, id, created_at, roster_id, key_id, user_id, start_minute, end_minute, label, attributes)
SELECT $1, gen_random_uuid(), now(), $2, $5, person, shift.* FROM {_SHIFTS} ON CONFLICT DO NOTHING
"""
_REMOVE = f"""
DELETE FROM periods WHERE tenant_id = $1 AND roster_id = $2
    AND (user_id, start_minute, end_minute) IN (SELECT person, start_minute, end_minute FROM {_SHIFTS})
"""
# What was set by hand stays, as long as the roster does not set the same thing anew.
_CHANGE = """
UPDATE periods SET start_minute = (new ->> 'start_minute')::int, end_minute = (new ->> 'end_minute')::int,
    label = CASE WHEN new -> 'label' = old -> 'label' THEN label ELSE new ->> 'label' END,
    attributes = (attributes - ARRAY(SELECT jsonb_object_keys(old -> 'attributes'))) || (new -> 'attributes')
FROM ROWS FROM (jsonb_array_elements($4::text::jsonb), jsonb_array_elements($5::text::jsonb)) AS shift (old, new)
WHERE tenant_id = $1 AND roster_id = $2 AND user_id = ANY($3)
    AND start_minute = (old ->> 'start_minute')::int AND end_minute = (old ->> 'end_minute')::int
    AND NOT EXISTS (
        SELECT FROM periods AS other WHERE other.id <> periods.id AND (user_id, tenant_id, start_minute, end_minute)
            = (periods.user_id, $1, (new ->> 'start_minute')::int, (new ->> 'end_minute')::int)
    )
"""
_REMOVE_FROM = "DELETE FROM periods WHERE tenant_id = $1 AND roster_id = $2 AND start_minute >= $3"
_DETACH = "UPDATE periods SET roster_id = NULL WHERE tenant_id = $1 AND roster_id = $2"


async def create(transaction: Transaction, wanted: RosterCreate) -> Roster:
    """A shift that a person has already is left as it is."""
    people = await _people(transaction, wanted.user_ids, wanted.group_id)
    pattern = wanted.model_dump(include=_PATTERN) | wanted.model_dump(mode="json", include={"cycle"})
    pattern["timezone"] = wanted.timezone or await _shared_timezone(transaction, people)
    roster = Roster(tenant_id=transaction.tenant_id, key_id=transaction.key_id, **pattern)
    shifts = _shifts(roster, len(people))
    await insert(transaction, Roster, [roster.model_dump()])
    await _change_members(transaction, roster, people, set())
    await _add(transaction, roster, people, shifts)
    record(transaction, "roster.created", roster_id=roster.id, **pattern)
    return roster


async def update(transaction: Transaction, caller: Caller, roster_id: UUID, change: RosterUpdate) -> Roster:
    """Apply only the difference, so that a shift that was moved or deleted by hand stays so."""
    roster, before = await _locked(transaction, roster_id)
    after = before
    if change.user_ids is not None or change.group_id:
        after = await _people(transaction, change.user_ids or [], change.group_id)
    planned = _shifts(roster, len(before))
    since = now_minute() + 1
    if change.since:
        require_may_delete(caller, roster.key_id)
        since = ceil_minute(change.since)
    elif planned:
        # A roster that is extended after it ran out goes on from where it stopped.
        since = min(since, planned[-1].start_minute + 1)
    old, given = _by_day(roster, planned, since), change.model_fields_set & _PATTERN
    roster.sqlmodel_update(change.model_dump(include=given) | change.model_dump(mode="json", include=given & {"cycle"}))
    new, staying = _by_day(roster, _shifts(roster, len(after)), since), before & after
    if len(new) < len(old):
        require_may_delete(caller, roster.key_id)
    await _change_members(transaction, roster, after - before, before - after)
    await _remove(transaction, roster, before - after, old.values())
    await _remove(transaction, roster, staying, [old[day] for day in old.keys() - new.keys()])
    changed = [day for day in old.keys() & new.keys() if old[day] != new[day]]
    pairs = [_as_json(roster, [shifts[day] for day in changed]) for shifts in (old, new)]
    await transaction.connection.execute(_CHANGE, roster.tenant_id, roster.id, staying, *pairs)
    await _add(transaction, roster, staying, [new[day] for day in new.keys() - old.keys()])
    await _add(transaction, roster, after - before, new.values())
    record(transaction, "roster.updated", roster_id=roster.id, **change.model_dump(include=given | {"since"}))
    return roster


async def delete(transaction: Transaction, caller: Caller, roster_id: UUID, *, with_past: bool) -> None:
    roster, _ = await _locked(transaction, roster_id)
    require_may_delete(caller, roster.key_id)
    connection, owner = transaction.connection, (roster.tenant_id, roster.id)
    await connection.execute(_REMOVE_FROM, *owner, 0 if with_past else now_minute() + 1)
    async with transaction.whole_tenant():
        await connection.execute(_DETACH, *owner)
    await transaction.session.delete(roster)
    record(transaction, "roster.deleted", roster_id=roster.id, with_past=with_past)


async def describe(transaction: Transaction, rosters: Sequence[Roster]) -> list[RosterRead]:
    rows = await transaction.connection.fetch(_DESCRIBE, transaction.tenant_id, [roster.id for roster in rosters])
    return [RosterRead.of(roster, user_ids=row[0], periods=row[1]) for roster, row in zip(rosters, rows, strict=True)]


async def _locked(transaction: Transaction, roster_id: UUID) -> tuple[Roster, set[UUID]]:
    """Return it with its people, all of whom the caller must reach."""
    roster = await transaction.get(Roster, roster_id, lock=True)
    question = _MEMBERS, transaction.tenant_id, roster_id
    people = {row[0] for row in await transaction.connection.fetch(*question)}
    async with transaction.whole_tenant():
        if len(await transaction.connection.fetch(*question)) > len(people):
            raise Forbidden("This roster has people whom this key does not reach.", code="whole_tenant_needed")
    return roster, people


async def _people(transaction: Transaction, user_ids: Sequence[UUID], group_id: UUID | None) -> set[UUID]:
    people = set(user_ids)
    if group_id:
        await require_groups(transaction, [group_id])
        people |= {row[0] for row in await transaction.connection.fetch(_GROUP, transaction.tenant_id, group_id)}
    if not people:
        raise Invalid("A roster needs people: give user_ids, or a group_id that has members.")
    await require_users(transaction, list(people), names_row=False)
    return people


async def _shared_timezone(transaction: Transaction, people: set[UUID]) -> str:
    zones: list[str] = [row[0] for row in await transaction.connection.fetch(_ZONES, transaction.tenant_id, people)]
    if len(zones) > 1:
        raise Invalid("These people are in different time zones. Give the roster's timezone.", code="timezone_needed")
    return zones[0]


def _shifts(roster: Roster, people: int) -> list[DatedShift]:
    if not 0 <= (roster.last_date - roster.first_date).days < MAX_DAYS:
        raise Invalid(f"last_date must not be before first_date, and a roster may last at most {MAX_DAYS} days.")
    cycle = [Shift.model_validate(shift) if shift else None for shift in roster.cycle]
    shifts = dated_shifts(cycle, roster.first_date, roster.last_date, roster.timezone)
    if len(shifts) * people > MAX_PERIODS:
        raise Invalid(f"This would be {len(shifts) * people:,} periods. A roster may have {MAX_PERIODS:,}: split it.")
    return shifts


def _by_day(roster: Roster, shifts: list[DatedShift], since_minute: int) -> dict[date, DatedShift]:
    return {
        local_date(each.start_minute, roster.timezone): each for each in shifts if each.start_minute >= since_minute
    }


async def _change_members(transaction: Transaction, roster: Roster, joining: set[UUID], leaving: set[UUID]) -> None:
    events = []
    for statement, action, people in ((_JOIN, "roster.joined", joining), (_LEAVE, "roster.left", leaving)):
        await transaction.connection.execute(statement, roster.tenant_id, roster.id, people)
        events += [event(transaction, action, user_id=user_id, roster_id=roster.id) for user_id in people]
    await insert(transaction, AuditEvent, events)


async def _add(transaction: Transaction, roster: Roster, people: set[UUID], shifts: Collection[DatedShift]) -> None:
    given = roster.tenant_id, roster.id, people, _as_json(roster, shifts)
    await transaction.connection.execute(_ADD, *given, transaction.key_id)


async def _remove(transaction: Transaction, roster: Roster, people: set[UUID], shifts: Collection[DatedShift]) -> None:
    await transaction.connection.execute(_REMOVE, roster.tenant_id, roster.id, people, _as_json(roster, shifts))


def _as_json(roster: Roster, shifts: Collection[DatedShift]) -> str:
    rows = [
        {"start_minute": start, "end_minute": end, "label": shift.label or roster.name, "attributes": shift.attributes}
        for start, end, shift in shifts
    ]
    return msgspec.json.encode(rows).decode()
