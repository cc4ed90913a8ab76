"""Whom a caller reaches inside their tenant. Row-level security hides the rows of everyone else."""

from typing import NamedTuple
from uuid import UUID

SCOPE_SETTING = "breathzone.scope"


class Scope(NamedTuple):
    """With nothing set it reaches nobody. Groups and a user also reach the devices that they have worn."""

    everyone: bool = False
    group_ids: tuple[UUID, ...] = ()
    user_id: UUID | None = None
    device_id: UUID | None = None

    def as_setting(self) -> str:
        ids = [*self.group_ids, self.user_id] if self.user_id else self.group_ids
        return "" if self.everyone else f"{{{','.join(each.hex for each in ids)}}}"


EVERYONE = Scope(everyone=True)
NOBODY = Scope()
