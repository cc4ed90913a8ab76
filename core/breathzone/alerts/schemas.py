from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from breathzone.kit.schemas import Output

Kind = Literal["high_now", "forecast_high", "limit_exceeded", "device_silent"]
Outcome = Literal["cleared", "no_data", "expired", "level_changed", "limit_removed", "unassigned", "withdrawn"]
Event = Literal["alert.opened", "alert.escalated", "alert.closed", "alert.corrected"]


class AlertRead(Output):
    """One episode. A `forecast_high` that comes true goes on as `high_now`, with the same id."""

    id: UUID
    user_id: UUID
    kind: Kind
    level: int = Field(description="1, or for `high_now` 2 above three times `threshold` and 3 above ten times.")
    opened_at: datetime = Field(description="The first high minute, or the minute that took a window over its limit.")
    closed_at: datetime | None = Field(description="Null while open. For `high_now`, the first minute of cleaner air.")
    outcome: Outcome | None = Field(description="Why it closed. Only `cleared` is an all-clear.")
    late: bool = Field(description="It was over before its readings arrived.")
    peak: float | None = Field(description="The highest minute, in µg/m³. Null if forecast, silent or withdrawn.")
    threshold: float | None = Field(description="The alert level or the limit that was passed, in µg/m³.")
    window_hours: float | None = Field(description="The limit's window, for `limit_exceeded`.")
    chance: float | None = Field(description="For `forecast_high`, the chance of passing `threshold` when it opened.")
    expires_at: datetime | None = Field(description="For `forecast_high`, the end of the time that it warns of.")
    device_id: UUID | None = Field(description="The device, for `device_silent`.")
