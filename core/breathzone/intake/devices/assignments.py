"""Who wore a device when. Minutes follow an assignment as soon as it is stored."""

from uuid import UUID

from sqlalchemy import func
from sqlmodel import select

from breathzone.accounts.users.changes import touch_users
from breathzone.alerts.withdrawal import withdraw_unfounded
from breathzone.custody.erasure.markers import hand_over
from breathzone.intake.devices.schemas import AssignmentCreate, AssignmentUpdate
from breathzone.kit.errors import Conflict, Invalid, NotFound
from breathzone.store.audit.service import record
from breathzone.store.cache import Cache
from breathzone.store.database import Transaction
from breathzone.store.subjects import Subjects
from breathzone.store.tables.accounts import User
from breathzone.store.tables.devices import Assignment, Device


async def create(transaction: Transaction, cache: Cache, device_id: UUID, wanted: AssignmentCreate) -> Assignment:
    """End the open assignment where this one starts. Any other overlap is a conflict."""
    await transaction.get(Device, device_id, lock=True)
    assignment = Assignment(tenant_id=transaction.tenant_id, device_id=device_id, **wanted.model_dump())
    user_ids = [wanted.user_id]
    for other in await _overlapping(transaction, assignment):
        if other.end is not None or (other.start is not None and other.start >= wanted.start):
            raise _overlap(other)
        other.end = wanted.start
        _record(transaction, "assignment.ended", other)
        user_ids.append(other.user_id)
    transaction.session.add(assignment)
    _record(transaction, "assignment.created", assignment)
    await hand_over(transaction, assignment)
    await _follow(transaction, cache, user_ids)
    return assignment


async def update(
    transaction: Transaction, cache: Cache, device_id: UUID, assignment_id: UUID, change: AssignmentUpdate
) -> Assignment:
    assignment = await _locked(transaction, device_id, assignment_id)
    user_ids = [assignment.user_id, change.user_id or assignment.user_id]
    values = change.model_dump(include=change.model_fields_set)
    for other in await _overlapping(transaction, Assignment(**assignment.model_dump() | values)):
        raise _overlap(other)
    assignment.sqlmodel_update(values)
    _record(transaction, "assignment.updated", assignment)
    await hand_over(transaction, assignment)
    await _follow(transaction, cache, user_ids)
    return assignment


async def delete(transaction: Transaction, cache: Cache, device_id: UUID, assignment_id: UUID) -> None:
    assignment = await _locked(transaction, device_id, assignment_id)
    await transaction.session.delete(assignment)
    _record(transaction, "assignment.deleted", assignment)
    await _follow(transaction, cache, [assignment.user_id])


async def _follow(transaction: Transaction, cache: Cache, user_ids: list[UUID]) -> None:
    """Bring what is cached about these users, and their open alerts, into line with their assignments."""
    await touch_users(transaction.connection, cache, transaction.tenant_id, user_ids)
    await transaction.session.flush()
    await withdraw_unfounded(transaction, Subjects.of("user", transaction.tenant_id, list(set(user_ids))))


async def _locked(transaction: Transaction, device_id: UUID, assignment_id: UUID) -> Assignment:
    await transaction.get(Device, device_id, lock=True)
    assignment = await transaction.get(Assignment, assignment_id)
    if assignment.device_id != device_id:
        raise NotFound("assignment")
    return assignment


async def _overlapping(transaction: Transaction, wanted: Assignment) -> list[Assignment]:
    await transaction.get(User, wanted.user_id)
    if wanted.start and wanted.end and wanted.start >= wanted.end:
        raise Invalid("end must be after start.")
    query = select(Assignment).where(
        Assignment.tenant_id == wanted.tenant_id,
        Assignment.device_id == wanted.device_id,
        Assignment.id != wanted.id,
        func.tstzrange(Assignment.start, Assignment.end).bool_op("&&")(func.tstzrange(wanted.start, wanted.end)),
    )
    return list(await transaction.session.exec(query))


def _overlap(other: Assignment) -> Conflict:
    start, end = (moment.isoformat() if moment else None for moment in (other.start, other.end))
    return Conflict(
        f"The device is already assigned from {start or 'the beginning'} until {end or 'further notice'}.",
        code="assignment_overlap",
        assignment_id=str(other.id),
    )


def _record(transaction: Transaction, action: str, assignment: Assignment) -> None:
    record(transaction, action, **assignment.model_dump(include={"user_id", "device_id", "start", "end"}))
