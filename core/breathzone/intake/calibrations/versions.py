"""A device's dated calibrations. None is ever edited: a mistake is corrected by a later version."""

from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import Field, model_validator
from sqlalchemy import text
from sqlmodel import func, select

from breathzone.accounts.reach import require_own_time
from breathzone.intake.calibrations.evidence import ColocationEvidence, Evidence, WeighingEvidence
from breathzone.kit.errors import Conflict, NotFound
from breathzone.kit.schemas import Input, Moment, Output, Page
from breathzone.kit.times import END_MINUTE, ceil_minute
from breathzone.record.calibrations.equations import Method
from breathzone.record.calibrations.schemas import CalibrationChoice, calibration_columns
from breathzone.record.minutes.layout import VERSION
from breathzone.record.readings.repository import lock_device
from breathzone.store.audit.service import record
from breathzone.store.database import Transaction
from breathzone.store.jobs.kinds import Recompute
from breathzone.store.jobs.schemas import JobRead
from breathzone.store.jobs.service import enqueue
from breathzone.store.paging import Paging, page_of
from breathzone.store.tables.devices import Calibration, Device

# A filter's result is its wearer's own.
_IS_IN_SCOPE = text(
    "(NOT is_scoped() OR evidence ->> 'user_id' IS NULL OR user_in_scope((evidence ->> 'user_id')::uuid))"
)


class Dated(Input):
    start: Moment | None = Field(None, description="The calibration covers all earlier time, unless this is set.")
    end: Moment | None = Field(None, description="Not included. Null leaves it open.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.start and self.end and ceil_minute(self.start) >= ceil_minute(self.end):
            raise ValueError("end must be in a later minute than start")
        return self


class CalibrationCreate(Dated):
    calibration: CalibrationChoice


class CalibrationRead(Output):
    """Of the versions that cover the start of a minute, the highest applies to it."""

    id: UUID
    device_id: UUID
    version: int
    start: datetime | None
    end: datetime | None
    method: Method
    kappa: float | None
    slope: float | None
    rh_slope: float | None
    intercept: float | None
    highest_raw: float | None = Field(description="The top of the raw range that it was fitted on.")
    evidence: Evidence | None = Field(description="Null where it was chosen or typed in.")
    created_at: datetime


class CalibrationCreated(CalibrationRead):
    job: JobRead = Field(description="Recomputes the minutes that this version covers.")


async def listed(transaction: Transaction, device_id: UUID, paging: Paging) -> Page[CalibrationRead]:
    await transaction.get(Device, device_id)
    rows, cursor = await page_of(transaction, Calibration, paging, Calibration.device_id == device_id, _IS_IN_SCOPE)
    return Page(items=list(map(CalibrationRead.of, rows)), next=cursor)


async def create(
    transaction: Transaction, device_id: UUID, wanted: CalibrationCreate, evidence: Evidence | None = None
) -> CalibrationCreated:
    tenant_id = transaction.tenant_id
    # Also keeps folds away until the commit, so that none writes a minute by the old versions after the job has run.
    if not await lock_device(transaction.connection, tenant_id, device_id):
        raise NotFound("device")
    # A weighing is dated by its wearer's own minutes, whose edges may reach a few seconds into the next wearer's time.
    if not isinstance(evidence, WeighingEvidence):
        await require_own_time(transaction, device_id, wanted.start, wanted.end)
    own = select(func.max(Calibration.version)).where(
        Calibration.tenant_id == tenant_id, Calibration.device_id == device_id
    )
    version = (await transaction.session.exec(own)).one() + 1
    if version > VERSION.largest:
        raise Conflict(f"A device may have at most {VERSION.largest:,} calibrations.", code="too_many_calibrations")
    columns = calibration_columns(wanted.calibration)
    columns.update(version=version, start=wanted.start, end=wanted.end)
    calibration = Calibration(tenant_id=tenant_id, device_id=device_id, **columns)
    calibration.evidence = evidence.model_dump(mode="json") if evidence else None
    calibration.highest_raw = evidence.highest_raw if isinstance(evidence, ColocationEvidence) else None
    transaction.session.add(calibration)
    record(transaction, "calibration.created", device_id=device_id, **columns)
    start_minute = ceil_minute(wanted.start) if wanted.start else 0
    job = enqueue(
        transaction, Recompute(device_id, start_minute, ceil_minute(wanted.end) if wanted.end else END_MINUTE)
    )
    return CalibrationCreated.of(calibration, job=JobRead.of(job))
