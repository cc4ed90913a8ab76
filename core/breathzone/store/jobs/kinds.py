"""What each kind of job is told. A long job works a page at a time, and these say where the next page begins."""

from typing import ClassVar
from uuid import UUID

import msgspec

from breathzone.kit.times import END_MINUTE
from breathzone.kit.wakeups import Queue


class Work(msgspec.Struct, frozen=True):
    kind: ClassVar[str]
    queue: ClassVar[Queue] = Queue.JOBS


class Recompute(Work, frozen=True):
    """Derive a device's minutes again from its raw readings."""

    kind = "recompute"

    device_id: UUID
    start_minute: int = 0
    end_minute: int = END_MINUTE


class DeleteReadings(Recompute, frozen=True):
    """Derive the minutes of a range that was cut, from what is left in them."""

    kind = "delete_readings"


class UndoImport(Work, frozen=True):
    kind = "undo_import"

    import_id: UUID
    device_id: UUID


class DeleteDevice(Work, frozen=True):
    kind = "delete_device"

    device_id: UUID


class EraseUser(Work, frozen=True):
    """Cut each of these `erased_spans` out of its device, the first from `from_minute` on."""

    kind = "erase_user"

    user_id: UUID
    span_ids: list[UUID]
    from_minute: int = 0


class EraseTenant(Work, frozen=True):
    kind = "erase_tenant"

    tenant_id: UUID
    stage: int = 0
    from_device_id: UUID = UUID(int=0)


class ExpireReadings(Work, frozen=True):
    kind = "expire_readings"

    from_device_id: UUID = UUID(int=0)


class TuneUser(Work, frozen=True):
    kind = "tune_user"
    queue = Queue.TRAINING

    user_id: UUID


class TuneTenant(Work, frozen=True):
    """With `only_due`, skip wearers who have no fresh data or were tuned lately."""

    kind = "tune_tenant"
    queue = Queue.TRAINING

    only_due: bool = False
    users_left: int | None = None
    promoted: int = 0
    kept: int = 0
    skipped: int = 0


class RetrainShared(Work, frozen=True):
    kind = "retrain_shared"
    queue = Queue.TRAINING
