from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from pydantic import Field

from breathzone.kit.schemas import Input, Output


class JobRead(Output):
    id: UUID
    kind: str = Field(examples=["tune_user"])
    status: Literal["queued", "running", "succeeded", "failed"]
    progress: float = Field(description="From 0 to 1.")
    result: dict[str, Any] | None = Field(examples=[{"promoted": True}])
    error: str | None = Field(description="Why it failed.")
    created_at: datetime
    finished_at: datetime | None


class RetrainRequest(Input):
    user_id: UUID | None = Field(
        None,
        description="With a tenant key: this user, and not all of them.",
        examples=["019cd6f2-8a40-7c3e-9b1d-5f0a2e7c4d18"],
    )
