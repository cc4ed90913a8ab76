from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import Field

from breathzone.accounts.limits import AlertLevel, Limit, LimitsChoice
from breathzone.kit.schemas import Input, Output, Text, unchanged


class TenantCreate(Input):
    name: Text = Field(examples=["Kitchen air study"])


class TenantUpdate(Input):
    name: Text = unchanged()
    limits: LimitsChoice = unchanged(examples=["who"])
    alert_pm25: AlertLevel = unchanged(description="The alert level of every user who has none set for them.")
    valid_coverage: float = unchanged(ge=0.01, le=1, description="The share of a period that makes it valid.")
    trains_shared_model: bool = unchanged(description="Let this tenant's data train the model that all tenants share.")
    users_may_erase: bool = unchanged(description="Let a user key erase its own user.")
    raw_retention_days: Annotated[int, Field(ge=1, le=36_500)] | None = unchanged(
        description="Delete raw readings measured longer ago than this. Minutes are kept. Null keeps everything."
    )


class TenantRead(Output):
    id: UUID
    name: str
    limits: list[Limit]
    alert_pm25: float
    valid_coverage: float
    trains_shared_model: bool
    users_may_erase: bool
    raw_retention_days: int | None
    created_at: datetime


class TenantCreated(TenantRead):
    key: str = Field(description="The tenant's first key, shown this once.")
