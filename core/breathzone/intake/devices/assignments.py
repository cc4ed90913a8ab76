"""Who wore a device when. Minutes follow an assignment as soon as it is stored."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Function, func
from sqlmodel import col, select

from breathzone.accounts.reach import require_own_time
from breathzone.accounts.users.changes import touch_users
from breathzone.alerts.corrections import correct_alerts
from breathzone.custody.erasure import holds
from breathzone.custody.erasure.markers import hand_over
from breathzone.intake.devices.schemas import AssignmentCreate, AssignmentRead, AssignmentUpdate, Handover, HandoverMove
from breathzone.kit.errors import Conflict, Invalid, NotFound
from breathzone.kit.times import now
from breathzone.store.audit.service import record
from breathzone.store.cache import Cache
from breathzone.store.database import Transaction
from breathzone.store.tables.accounts import User
from breathzone.store.tables.devices import Assignment, Device

_NAMES = """
SELECT (SELECT name FROM devices WHERE tenant_id = $1 AND id = device_id) AS device_name,
    name AS user_name, timezone AS user_timezone
FROM unnest($2::uuid[], $3::uuid[]) WITH ORDINALITY AS wanted (device_id, user_id, place)
LEFT JOIN LATERAL (SELECT name, timezone FROM users WHERE tenant_id = $1 AND id = user_id OFFSET 0) AS wearer ON true
ORDER BY place
"""


class _Edit:
    """Changes to one locked device's assignments. They are checked first, and written together by `save`."""

    def __init__(self, transaction: Transaction, device_id: UUID) -> None:
        self._transaction, self._device_id = transaction, device_id
        self._changes: list[tuple[str, Assignment, dict[str, object]]] = []
        self._user_ids: list[UUID] = []

    def note(self, action: str, assignment: Assignment, **values: object) -> None:
        self._changes.append((action, assignment, values))
        self._user_ids.append(assignment.user_id)
        if isinstance(new_wearer := values.get("user_id"), UUID):
            self._user_ids.append(new_wearer)

    async def save(self, cache: Cache) -> None:
        """Bring held readings, what is cached about the wearers, and their alerts into line too."""
        transaction, session = self._transaction, self._transaction.session
        async with transaction.whole_tenant():
            is_held = await holds.lock_if_held(transaction, self._device_id)
            touched = await touch_users(transaction.connection, cache, transaction.tenant_id, self._user_ids)
            for action, assignment, values in self._changes:
                assignment.sqlmodel_update(values)
                about = assignment.model_dump(include={"user_id", "device_id", "start", "end"})
                record(transaction, f"assignment.{action}", **about)
                if action == "deleted":
                    await session.delete(assignment)
                else:
                    session.add(assignment)
                    await hand_over(transaction, assignment)
            await session.flush()
            if is_held:
                await holds.follow_assignments(transaction, self._device_id)
            await correct_alerts(transaction, touched)


async def create(transaction: Transaction, cache: Cache, device_id: UUID, wanted: AssignmentCreate) -> Assignment:
    """End the open assignment where this one starts. Any other overlap is a conflict."""
    await transaction.get(Device, device_id, lock=True)
    await transaction.get(User, wanted.user_id)
    edit = _Edit(transaction, device_id)
    for other in await _overlapping(transaction, device_id, wanted.start, wanted.end):
        if other.end is not None or (other.start is not None and other.start >= wanted.start):
            raise await _overlap(transaction, other)
        edit.note("ended", other, end=wanted.start)
    assignment = Assignment(tenant_id=transaction.tenant_id, device_id=device_id, **wanted.model_dump())
    edit.note("created", assignment)
    await edit.save(cache)
    return assignment


async def update(
    transaction: Transaction, cache: Cache, device_id: UUID, assignment_id: UUID, change: AssignmentUpdate
) -> Assignment:
    assignment = await _locked(transaction, device_id, assignment_id)
    await transaction.get(User, change.user_id or assignment.user_id)
    values = change.model_dump(include=change.model_fields_set)
    start, end = values.get("start", assignment.start), values.get("end", assignment.end)
    await _require_free(transaction, device_id, start, end, [assignment])
    edit = _Edit(transaction, device_id)
    edit.note("updated", assignment, **values)
    await edit.save(cache)
    return assignment


async def delete(
    transaction: Transaction, cache: Cache, device_id: UUID, assignment_id: UUID, give_back: bool | None = None
) -> None:
    """With `give_back`, which is the default for a pending one, the wearer just before it gets its time."""
    assignment = await _locked(transaction, device_id, assignment_id)
    edit = _Edit(transaction, device_id)
    edit.note("deleted", assignment)
    if assignment.start and (_is_pending(assignment) if give_back is None else give_back):
        for earlier in await _find(transaction, device_id, Assignment.end == assignment.start):
            edit.note("updated", earlier, end=assignment.end)
    await edit.save(cache)


async def move(transaction: Transaction, cache: Cache, device_id: UUID, wanted: HandoverMove) -> list[Assignment]:
    """Move the end of one assignment and the start of the next together."""
    await transaction.get(Device, device_id, lock=True)
    ending = await _find(transaction, device_id, Assignment.end == wanted.from_)
    starting = await _find(transaction, device_id, Assignment.start == wanted.from_)
    if not (both := ending + starting):
        raise NotFound("handover")
    if any(each.start and each.start >= wanted.to for each in ending):
        raise Invalid("to must be after the earlier wearer's start.", code="handover_too_early", start=ending[0].start)
    if any(each.end and each.end <= wanted.to for each in starting):
        raise Invalid("to must be before the later wearer's end.", code="handover_too_late", end=starting[0].end)
    edit = _Edit(transaction, device_id)
    for earlier in ending:
        await _require_free(transaction, device_id, earlier.start, wanted.to, both)
        edit.note("updated", earlier, end=wanted.to)
    for later in starting:
        await _require_free(transaction, device_id, wanted.to, later.end, both)
        edit.note("updated", later, start=wanted.to)
    await edit.save(cache)
    return both


async def give(transaction: Transaction, cache: Cache, device_id: UUID, wanted: Handover) -> list[Assignment]:
    """Cut a stretch out of whichever assignments had it, and join it to its new wearer's. Return all of them."""
    await transaction.get(Device, device_id, lock=True)
    if wanted.user_id:
        await transaction.get(User, wanted.user_id)
    edit, start, end = _Edit(transaction, device_id), wanted.start, wanted.end
    others = await _overlapping(transaction, device_id, start, end)
    own = Assignment.user_id == wanted.user_id, _time_of_assignment().bool_op("-|-")(func.tstzrange(start, end))
    joined = [each for each in others if each.user_id == wanted.user_id] + await _find(transaction, device_id, *own)
    for other in others:
        if other.user_id != wanted.user_id:
            _cut_out(edit, other, start, end)
    for each in joined:
        start, end = start and each.start and min(start, each.start), end and each.end and max(end, each.end)
    for each in joined[1:]:
        edit.note("deleted", each)
    if joined:
        edit.note("updated", joined[0], start=start, end=end)
    elif wanted.user_id:
        edit.note("created", Assignment(tenant_id=transaction.tenant_id, device_id=device_id, **wanted.model_dump()))
    await edit.save(cache)
    return await _find(transaction, device_id)


async def describe(transaction: Transaction, assignments: Sequence[Assignment]) -> list[AssignmentRead]:
    ids = [each.device_id for each in assignments], [each.user_id for each in assignments]
    names = await transaction.connection.fetch(_NAMES, transaction.tenant_id, *ids)
    return [
        AssignmentRead.of(each, pending=_is_pending(each), **dict(row))
        for each, row in zip(assignments, names, strict=True)
        if row["user_name"] is not None and row["device_name"] is not None
    ]


def _cut_out(edit: _Edit, other: Assignment, start: datetime | None, end: datetime | None) -> None:
    keeps_before = start is not None and (other.start is None or other.start < start)
    keeps_after = end is not None and (other.end is None or other.end > end)
    if keeps_before and keeps_after:
        edit.note("created", Assignment(**other.model_dump(exclude={"id", "created_at", "start"}), start=end))
    if keeps_before:
        edit.note("ended", other, end=start)
    elif keeps_after:
        edit.note("updated", other, start=end)
    else:
        edit.note("deleted", other)


def _is_pending(assignment: Assignment) -> bool:
    return assignment.start is not None and assignment.start > now()


async def _locked(transaction: Transaction, device_id: UUID, assignment_id: UUID) -> Assignment:
    await transaction.get(Device, device_id, lock=True)
    assignment = await transaction.get(Assignment, assignment_id)
    if assignment.device_id != device_id:
        raise NotFound("assignment")
    return assignment


def _time_of_assignment() -> Function[Any]:
    return func.tstzrange(Assignment.start, Assignment.end)


async def _find(transaction: Transaction, device_id: UUID, *conditions: Any) -> list[Assignment]:
    own = Assignment.tenant_id == transaction.tenant_id, Assignment.device_id == device_id
    query = select(Assignment).where(*own, *conditions).order_by(col(Assignment.start).nulls_first())
    return list(await transaction.session.exec(query))


async def _overlapping(
    transaction: Transaction, device_id: UUID, start: datetime | None, end: datetime | None
) -> list[Assignment]:
    """Refuse a stretch that is empty, or overlaps the time of someone whom the caller cannot see."""
    if start and end and start >= end:
        raise Invalid("end must be after start.")
    await require_own_time(transaction, device_id, start, end)
    return await _find(transaction, device_id, _time_of_assignment().bool_op("&&")(func.tstzrange(start, end)))


async def _require_free(
    transaction: Transaction, device_id: UUID, start: datetime | None, end: datetime | None, edited: list[Assignment]
) -> None:
    for other in await _overlapping(transaction, device_id, start, end):
        if all(other.id != each.id for each in edited):
            raise await _overlap(transaction, other)


async def _overlap(transaction: Transaction, other: Assignment) -> Conflict:
    start, end = (moment.isoformat() if moment else None for moment in (other.start, other.end))
    return Conflict(
        f"The device is already assigned from {start or 'the beginning'} until {end or 'further notice'}.",
        code="assignment_overlap",
        assignment_id=str(other.id),
        user_id=str(other.user_id),
        user_name=(await transaction.get(User, other.user_id)).name,
        start=other.start,
        end=other.end,
        pending=_is_pending(other),
    )
