from datetime import datetime
from uuid import UUID

from pydantic import Field

from breathzone.accounts.keys.secrets import IssuedKind
from breathzone.kit.schemas import Input, Output, Text


class KeyLabel(Input):
    label: Text | None = Field(None, examples=["Gateway in hall 2"])


class KeyRead(Output):
    id: UUID
    kind: IssuedKind
    hint: str = Field(description="The key's last four characters.")
    label: str | None
    user_id: UUID | None
    device_id: UUID | None
    created_at: datetime


class KeyIssued(KeyRead):
    key: str = Field(description="Shown this once.")
