from datetime import datetime
from uuid import UUID

from pydantic import Field

from breathzone.kit.schemas import Input, Output, Text, unchanged

_BLINDED = "Members see only whether their sensor works: no levels, and no pushes about them."


class GroupCreate(Input):
    name: Text = Field(examples=["Night crew"])
    blinded: bool = Field(False, description=_BLINDED)


class GroupUpdate(Input):
    name: Text = unchanged(examples=["Night crew"])
    blinded: bool = unchanged(description=_BLINDED)


class GroupRead(Output):
    id: UUID
    name: str
    blinded: bool
    members: int
    created_at: datetime
