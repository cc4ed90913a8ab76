from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import Field, model_validator

from breathzone.accounts.keys.callers import Role
from breathzone.accounts.keys.schemas import GroupIds, KeyLabel
from breathzone.kit.schemas import Input, Moment, Output, Text, unchanged
from breathzone.kit.times import DAY_MINUTES


class PairingCreate(Input):
    # Not nullable: a wearer's id that went missing in the caller's code must not open the whole tenant.
    user_id: UUID = unchanged(description="Whose phone it is. Leave it out for the coordinator's view.")
    valid_minutes: int = Field(60, ge=1, le=7 * DAY_MINUTES, examples=[60])
    label: Text | None = Field(None, description="Whose link it is. The key gets this label.", examples=["Night nurse"])
    role: Role = Field("manager", description="For staff.")
    group_ids: GroupIds | None = Field(None, description="For staff: reach only these groups.", examples=[None])
    key_expires_at: Moment | None = Field(None, description="For staff.", examples=[None])

    @model_validator(mode="after")
    def _rights_are_for_staff(self) -> Self:
        if self.user_id and (self.role != "manager" or self.group_ids or self.key_expires_at):
            raise ValueError("role, group_ids and key_expires_at are for staff, so leave user_id out")
        return self


class PairingRead(Output):
    id: UUID
    user_id: UUID | None
    label: str | None
    role: Role | None
    group_ids: list[UUID] | None
    key_expires_at: datetime | None
    created_at: datetime
    expires_at: datetime


class PairingIssued(PairingRead):
    url: str = Field(description="Works once.", examples=["https://air.example.org/app/#pair=CODE"])
    qr_code: str = Field(description="The same link, as a `data:` URL of an SVG image.")


class PairingRedeem(KeyLabel):
    code: Text = Field(description="What follows `#pair=` in the link.", examples=["3q2-7wE5kZbX1mJt0aVcHg"])
