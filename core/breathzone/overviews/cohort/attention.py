"""Why a wearer needs attention, and who comes first. No I/O."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args
from uuid import UUID

# The most urgent first.
Reason = Literal["high_now", "limit_exceeded", "forecast_high", "above_own_level", "device_silent", "sensor_fault"]
REASONS: tuple[Reason, ...] = get_args(Reason)


class Rank(NamedTuple):
    """What places a wearer in the cohort. `nearness` is the highest share of a limit that a window has reached."""

    user_id: UUID
    name: str
    reasons: list[Reason]
    pm25: float
    nearness: float
    has_device: bool
    is_on_shift: bool

    def by_attention(self) -> tuple[int, float, int, bool, float, str]:
        """The worst reason decides. Of those in high air, the highest comes first."""
        worst = REASONS.index(self.reasons[0]) if self.reasons else len(REASONS)
        level = self.pm25 if "high_now" in self.reasons else 0
        return worst, -level, -len(self.reasons), not self.has_device, -self.nearness, self.name.lower()

    def by_name(self) -> tuple[str, UUID]:
        return self.name.lower(), self.user_id


def reasons_among(signs: Iterable[str]) -> list[Reason]:
    found = set(signs)
    if "high_now" in found:
        found.discard("above_own_level")
    return [reason for reason in REASONS if reason in found]


def sign_of_alert(kind: str, peak: float | None, alert_pm25: float) -> str:
    """An episode also opens at a lower level that the wearer chose, which must not outrank what the tenant set."""
    return "above_own_level" if kind == "high_now" and (peak or 0) <= alert_pm25 else kind
