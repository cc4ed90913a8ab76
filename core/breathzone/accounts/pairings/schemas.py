from datetime import datetime
from uuid import UUID

from pydantic import Field

from breathzone.accounts.keys.schemas import KeyLabel
from breathzone.kit.schemas import Input, Output, Text, unchanged
from breathzone.kit.times import DAY_MINUTES


class PairingCreate(Input):
    # Not nullable: a wearer's id that went missing in the caller's code must not open the whole tenant.
    user_id: UUID = unchanged(description="Whose phone it is. Leave it out for the coordinator's view.")
    valid_minutes: int = Field(60, ge=1, le=7 * DAY_MINUTES, examples=[60])


class PairingIssued(Output):
    id: UUID
    user_id: UUID | None
    url: str = Field(description="Works once.", examples=["https://air.example.org/app/#pair=CODE"])
    qr_code: str = Field(description="The same link, as a `data:` URL of an SVG image.")
    expires_at: datetime


class PairingRedeem(KeyLabel):
    code: Text = Field(description="What follows `#pair=` in the link.", examples=["3q2-7wE5kZbX1mJt0aVcHg"])
