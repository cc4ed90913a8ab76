from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import Field

from breathzone.kit.schemas import Output


class AuditEventRead(Output):
    id: UUID
    created_at: datetime
    action: str = Field(examples=["assignment.created"])
    key_id: UUID | None = Field(description="The key that acted, or null for the operator and for scheduled work.")
    user_id: UUID | None
    device_id: UUID | None
    details: dict[str, Any]
    key_label: str | None = Field(description="This and the two names are today's, and null for what is gone.")
    user_name: str | None
    device_name: str | None
