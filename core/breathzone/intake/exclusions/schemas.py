from typing import Self
from uuid import UUID

from pydantic import Field, model_validator

from breathzone.exposure.stretches.schemas import StaffPaging, StretchCreate
from breathzone.kit.schemas import Text


class ExclusionCreate(StretchCreate):
    user_id: UUID | None = Field(None, description="Excludes this person's time, whatever they wore.")
    device_id: UUID | None = Field(None, description="Excludes this device's time, whoever wore it.", examples=[None])
    reason: Text = Field(examples=["Left in the van"])

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.user_id is None) == (self.device_id is None):
            raise ValueError("give either user_id or device_id")
        return self


class ExclusionPaging(StaffPaging):
    device_id: UUID | None = None
