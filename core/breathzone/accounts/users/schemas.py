from datetime import datetime
from functools import cache
from typing import Annotated, Literal
from uuid import UUID
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field

from breathzone.accounts.limits import MAX_LIMITS, AlertLevel, Limit, LimitsChoice
from breathzone.kit.schemas import Attributes, Input, Output, Text, unchanged

Activity = Literal["sleep", "sedentary", "light", "moderate", "high"]


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def _known_zone(name: str) -> str:
    if name.lower() not in _zones():
        raise ValueError("must be an IANA time zone, such as Europe/London")
    return _zones()[name.lower()]


TimeZone = Annotated[Text, AfterValidator(_known_zone), Field(examples=["Europe/London"])]


class UserCreate(Input):
    name: Text = Field(examples=["P-017"])
    external_id: Text | None = Field(None, description="Your own id for them, unique in the tenant.", examples=[None])
    attributes: Attributes = Field({})
    group_ids: list[UUID] = Field([], max_length=100, examples=[[]])
    timezone: TimeZone = "UTC"
    limits: LimitsChoice | None = Field(None, description="Replaces the tenant's limits for this user.")
    activity: Activity = Field("light", description="Sets the breathing rate for the inhaled dose.")
    alert_pm25: AlertLevel | None = Field(None, description="Replaces the tenant's alert level for this user.")


class UserUpdate(Input):
    """A user key's `limits` and `alert_pm25` become their `own_limits` and `own_alert_pm25`."""

    name: Text = unchanged()
    external_id: Text | None = unchanged()
    attributes: Attributes = unchanged(description="Replaces all of them.")
    timezone: TimeZone = unchanged()
    limits: LimitsChoice | None = unchanged(description="Null returns to the tenant's limits.")
    own_limits: list[Limit] = unchanged(max_length=MAX_LIMITS)
    activity: Activity = unchanged(description="Applies from now. Past doses stay as they were.")
    alert_pm25: AlertLevel | None = unchanged(description="Null returns to the tenant's alert level.")
    own_alert_pm25: AlertLevel | None = unchanged()


class UserRead(Output):
    """A user key is not shown `attributes` or `group_ids`, which may give away the arm of a trial."""

    id: UUID
    name: str
    external_id: str | None
    attributes: dict[str, str | int | float]
    group_ids: list[UUID]
    timezone: str
    limits: list[Limit] | None = Field(description="Set by the tenant for this user. Null means the tenant's own.")
    own_limits: list[Limit] = Field(description="Added by the user.")
    activity: Activity
    alert_pm25: float = Field(description="The tenant's level for this user. Staff are told of air above it.")
    alert_pm25_is_default: bool = Field(description="It follows the tenant's `alert_pm25`.")
    own_alert_pm25: float | None = Field(description="Set by the user, whose phone is told only of air above it.")
    created_at: datetime
