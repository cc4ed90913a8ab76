"""A change to an episode."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from breathzone.alerts.schemas import AlertRead, Event, Kind, Outcome
from breathzone.kit.ids import new_id
from breathzone.kit.times import time_of


@dataclass(frozen=True, slots=True)
class Change:
    """`alert` is the episode afterwards, and webhooks hear of the `event`. A stored episode is a change with none.

    `told_level` is the highest level of it that the wearer's phone has been told of, or 0.
    """

    tenant_id: UUID
    alert: AlertRead
    event: Event | None = None
    told_level: int = 0

    def then(self, event: Event | None, **fields: Any) -> "Change":
        return replace(self, alert=self.alert.model_copy(update=fields), event=event)

    def closing(self, minute: int, outcome: Outcome) -> "Change":
        return self.then("alert.closed", closed_at=max(time_of(minute), self.alert.opened_at), outcome=outcome)


def opening(tenant_id: UUID, user_id: UUID, kind: Kind, minute: int, **fields: Any) -> Change:
    known = {"id": new_id(), "user_id": user_id, "kind": kind, "level": 1, "opened_at": time_of(minute), "late": False}
    return Change(tenant_id, AlertRead(**dict.fromkeys(AlertRead.model_fields) | known | fields), "alert.opened")
