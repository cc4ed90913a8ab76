"""Limits, their presets, and how a window stands against one."""

from typing import Annotated, Any, Literal, TypedDict

from pydantic import AfterValidator, Field

from breathzone.kit.schemas import Input, Text

MIN_COVERAGE = 0.75
MAX_LIMITS = 10

Status = Literal["within", "exceeded", "insufficient_data"]
Preset = Literal["paper", "who", "eu2030", "us"]
AlertLevel = Annotated[float, Field(ge=1, le=50_000, description="The level that counts as high now, in µg/m³.")]


class Limit(Input):
    hours: float = Field(ge=0.25, le=168, description="The length of the rolling window, to the minute.")
    pm25: float = Field(gt=0, le=50_000, description="The highest mean over that window, in µg/m³.")
    source: Text = Field("custom", description="Who sets this limit.")


class StoredLimit(TypedDict):
    hours: float
    pm25: float
    source: str


PRESETS: dict[Preset, list[Limit]] = {
    "paper": [
        Limit(hours=8, pm25=40, source="The wearable attention-LSTM paper (not law)"),
        Limit(hours=24, pm25=25, source="The wearable attention-LSTM paper (not law)"),
    ],
    "who": [Limit(hours=24, pm25=15, source="WHO air quality guideline, 2021")],
    "eu2030": [Limit(hours=24, pm25=25, source="EU Directive 2024/2881, outdoor air from 2030")],
    "us": [Limit(hours=24, pm25=35, source="US NAAQS, 2024, outdoor air")],
}


def _expand(choice: Any) -> Any:
    return PRESETS[choice] if isinstance(choice, str) else choice  # type: ignore[index]


LimitsChoice = Annotated[
    Preset | Annotated[list[Limit], Field(min_length=1, max_length=MAX_LIMITS)],
    AfterValidator(_expand),
    Field(description="A list of limits, or the name of a preset."),
]


def window_minutes(limit: StoredLimit) -> int:
    return round(limit["hours"] * 60)


def status_of(limit_pm25: float, mean: float, coverage: float) -> Status:
    """Gaps never count as clean air for `within`, and even as clean air they may not prevent `exceeded`."""
    if coverage >= MIN_COVERAGE:
        return "exceeded" if mean > limit_pm25 else "within"
    return "exceeded" if round(mean * coverage, 3) > limit_pm25 else "insufficient_data"
