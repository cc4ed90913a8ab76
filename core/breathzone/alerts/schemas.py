from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from breathzone.kit.schemas import Output

Kind = Literal["high_now", "forecast_high", "limit_exceeded", "device_silent"]
Outcome = Literal["cleared", "unassigned", "limit_removed", "withdrawn"]
Event = Literal["alert.opened", "alert.escalated", "alert.closed"]


class AlertRead(Output):
    """One episode. A `forecast_high` that comes true goes on as `high_now`, with the same id."""

    id: UUID
    user_id: UUID
    kind: Kind
    level: int = Field(description="1, or for `high_now` 2 above three times `threshold` and 3 above ten times.")
    opened_at: datetime = Field(description="For `high_now`, the first high minute.")
    closed_at: datetime | None = Field(description="Null while open. For `high_now`, the first minute of cleaner air.")
    outcome: Outcome | None = Field(description="Why it closed. Only `cleared` is an all-clear.")
    peak: float | None = Field(description="The highest minute, or forecast, in µg/m³. Null if silent or withdrawn.")
    threshold: float | None = Field(description="The alert level or the limit that was passed, in µg/m³.")
    window_hours: float | None = Field(description="The limit's window, for `limit_exceeded`.")
    device_id: UUID | None = Field(description="The device, for `device_silent`.")
