"""Building blocks of request and answer bodies."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictFloat,
    StrictInt,
    StringConstraints,
)

Item = TypeVar("Item")

MAX_BATCH = 2000
MAX_ATTRIBUTES = 50
EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
LATEST = datetime(2100, 1, 1, tzinfo=UTC)


def _restore_plus(value: object) -> object:
    """An offset's `+` reaches us as a space when a URL was typed by hand."""
    return re.sub(r"(:\d\d(?:\.\d+)?) (?=\d\d:\d\d$)", r"\1+", value) if isinstance(value, str) else value


def _in_utc(moment: datetime) -> datetime:
    if not EARLIEST <= moment <= LATEST:
        raise ValueError("must be between the years 1970 and 2100")
    return moment.astimezone(UTC)


Moment = Annotated[AwareDatetime, BeforeValidator(_restore_plus), AfterValidator(_in_utc)]
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")
]


Attributes = Annotated[
    dict[Text, Text | StrictInt | Annotated[StrictFloat, Field(allow_inf_nan=False)]],
    Field(
        max_length=MAX_ATTRIBUTES, description="Names of your own, with text or numbers.", examples=[{"site": "North"}]
    ),
]


class Input(BaseModel):
    """A request body. An unknown field is refused, since it is usually a misspelt one."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    def given(self) -> dict[str, Any]:
        """Return the fields that the caller sent, as JSON values."""
        return self.model_dump(mode="json", include=self.model_fields_set)


def unchanged(**options: Any) -> Any:
    """Declare a field of an edit that may be left out but, unless its type says so, may not be null."""
    return Field(default_factory=lambda: None, **options)


class Output(BaseModel):
    model_config = ConfigDict(from_attributes=True, json_schema_serialization_defaults_required=True)

    @classmethod
    def of(cls, row: BaseModel, **more: object) -> Self:
        return cls.model_validate({name: getattr(row, name) for name in type(row).model_fields} | more)


class Batch(Input, Generic[Item]):
    """All are created or none is. An error names its row as `items.N`, counting from 0."""

    items: list[Item] = Field(min_length=1, max_length=MAX_BATCH)


class Page(Output, Generic[Item]):
    items: list[Item]
    next: str | None = Field(None, description="Pass this as `cursor` to get the next page.")
