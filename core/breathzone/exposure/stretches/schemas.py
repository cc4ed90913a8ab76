"""What the requests about periods, activities and exclusions have in common."""

from datetime import datetime, timedelta
from typing import Annotated, ClassVar, Literal, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from breathzone.kit.errors import Invalid
from breathzone.kit.schemas import EARLIEST, Input, Moment
from breathzone.kit.times import DAY_MINUTES, floor_minute, now

MAX_DAYS = 1100
MAX_PAGE = 5000

# What loading a row of a file did.
RowChange = Literal["created", "updated", "unchanged"]

Start = Annotated[Moment, Field(description="Floored to the minute.", examples=["2026-03-10T06:00:00Z"])]
End = Annotated[
    Moment, Field(description="Floored to the minute, and not included.", examples=["2026-03-10T14:00:00Z"])
]


def whole_minutes(start: datetime, end: datetime, max_days: int = MAX_DAYS) -> tuple[int, int]:
    """What starts and ends within one minute is given that minute."""
    if end <= start:
        raise Invalid("end must be after start.")
    start_minute = floor_minute(start)
    end_minute = max(floor_minute(end), start_minute + 1)
    if end_minute - start_minute > max_days * DAY_MINUTES:
        raise Invalid(f"end may be at most {max_days} days after start.")
    return start_minute, end_minute


class StretchCreate(Input):
    max_days: ClassVar[int] = MAX_DAYS

    start: Start
    end: End

    @property
    def minutes(self) -> tuple[int, int]:
        return whole_minutes(self.start, self.end, self.max_days)

    @model_validator(mode="after")
    def _has_a_length(self) -> Self:
        """Checked here, so that the error names the row of a batch or a spreadsheet."""
        try:
            _ = self.minutes
        except Invalid as problem:
            raise ValueError(problem.detail.removesuffix(".")) from None
        return self


class Range(BaseModel):
    start: Moment | None = Field(None, description="Keep what ends after this.")
    end: Moment | None = Field(None, description="Keep what starts before this.")


class RecentRange(BaseModel):
    start: Moment | None = Field(None, description="Floored to the minute. By default, 7 days before `end`.")
    end: Moment | None = Field(None, description="Not included. By default, now.")

    def filled(self, max_days: int = MAX_DAYS) -> Range:
        end = self.end or now()
        start = self.start or max(end - timedelta(7), EARLIEST)
        whole_minutes(start, end, max_days)
        return Range(start=start, end=end)


class GroupRange(RecentRange):
    group_id: UUID | None = None


class RangePaging(Range):
    cursor: str | None = Field(None, pattern=r"^[0-9]{1,9}_[0-9a-f]{32}$", description="The `next` of the page before.")
    limit: int = Field(100, ge=1, le=MAX_PAGE)
    newest_first: bool = False


class StaffPaging(RangePaging):
    user_id: UUID | None = None
    group_id: UUID | None = None
