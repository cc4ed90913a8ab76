from datetime import datetime
from functools import cache
from typing import Annotated, Literal
from uuid import UUID
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field

from breathzone.accounts.limits import Limit, LimitsChoice
from breathzone.kit.schemas import Input, Output, Text, unchanged

Activity = Literal["sleep", "sedentary", "light", "moderate", "high"]


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def _known_zone(name: str) -> str:
    if name.lower() not in _zones():
        raise ValueError("must be an IANA time zone, such as Europe/London")
    return _zones()[name.lower()]


TimeZone = Annotated[Text, AfterValidator(_known_zone), Field(examples=["Europe/London"])]
AlertLevel = Annotated[float, Field(ge=1, le=50_000, description="The level that counts as high now, in µg/m³.")]


class UserCreate(Input):
    name: Text = Field(examples=["P-017"])
    timezone: TimeZone = "UTC"
    limits: LimitsChoice | None = Field(None, description="Replaces the tenant's limits for this user.")
    activity: Activity = Field("light", description="Sets the breathing rate for the inhaled dose.")
    alert_pm25: AlertLevel = 35


class UserUpdate(Input):
    """A user key may not change `name`. Its `limits` are added to the tenant's, as `own_limits`."""

    name: Text = unchanged()
    timezone: TimeZone = unchanged()
    limits: LimitsChoice | None = unchanged(description="Null returns to the tenant's limits.")
    own_limits: list[Limit] = unchanged(max_length=10)
    activity: Activity = unchanged()
    alert_pm25: AlertLevel = unchanged()


class UserRead(Output):
    id: UUID
    name: str
    timezone: str
    limits: list[Limit] | None = Field(description="Set by the tenant for this user. Null means the tenant's own.")
    own_limits: list[Limit] = Field(description="Added by the user.")
    activity: Activity
    alert_pm25: float
    created_at: datetime
