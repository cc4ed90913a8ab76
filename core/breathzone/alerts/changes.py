"""A change to an episode, and who is to hear of it."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from breathzone.alerts.schemas import AlertRead, Event, Kind, Outcome
from breathzone.kit.ids import new_id
from breathzone.kit.times import time_of


@dataclass(frozen=True, slots=True)
class Change:
    """`alert` is the episode afterwards. Webhooks hear of each `event`, and the wearer's phone if it is `pushed`."""

    tenant_id: UUID
    alert: AlertRead
    event: Event | None = None
    pushed: bool = False

    def then(self, event: Event | None, *, pushed: bool = False, **fields: Any) -> "Change":
        return replace(self, alert=self.alert.model_copy(update=fields), event=event, pushed=pushed)

    def closing(self, minute: int, outcome: Outcome = "cleared", *, pushed: bool = False) -> "Change":
        closed_at = max(time_of(minute), self.alert.opened_at)
        return self.then("alert.closed", pushed=pushed, closed_at=closed_at, outcome=outcome)


def opening(tenant_id: UUID, user_id: UUID, kind: Kind, minute: int, **fields: Any) -> Change:
    known = {"id": new_id(), "user_id": user_id, "kind": kind, "level": 1, "opened_at": time_of(minute)}
    alert = AlertRead(**dict.fromkeys(AlertRead.model_fields) | known | fields)
    return Change(tenant_id, alert, "alert.opened", pushed=True)
