"""What runs each kind of job, training aside."""

from breathzone.custody.erasure import devices, retention, tenants, users
from breathzone.intake.fold.recomputing import recompute
from breathzone.intake.imports import history
from breathzone.store.jobs.kinds import (
    DeleteDevice,
    DeleteReadings,
    EraseTenant,
    EraseUser,
    ExpireReadings,
    Recompute,
    UndoImport,
)
from breathzone.store.jobs.runner import Handlers

HANDLERS: Handlers = {
    Recompute: recompute,
    DeleteReadings: recompute,
    DeleteDevice: devices.purge,
    EraseUser: users.erase,
    EraseTenant: tenants.erase,
    ExpireReadings: retention.expire,
    UndoImport: history.undo,
}
