"""From wall-clock times to instants."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import numpy as np

from breathzone.kit.arrays import Ints, Mask

# Abbreviations with one meaning in practice, with a zone that uses each. IST, CST and BST have several.
ABBREVIATIONS = {
    "EST": (-5, "America/New_York"),
    "EDT": (-4, "America/New_York"),
    "CDT": (-5, "America/Chicago"),
    "MST": (-7, "America/Denver"),
    "MDT": (-6, "America/Denver"),
    "PST": (-8, "America/Los_Angeles"),
    "PDT": (-7, "America/Los_Angeles"),
    "CET": (1, "Europe/Paris"),
    "CEST": (2, "Europe/Paris"),
    "EET": (2, "Europe/Athens"),
    "EEST": (3, "Europe/Athens"),
    "JST": (9, "Asia/Tokyo"),
    "KST": (9, "Asia/Seoul"),
    "AEST": (10, "Australia/Sydney"),
    "AEDT": (11, "Australia/Sydney"),
    "NZST": (12, "Pacific/Auckland"),
    "NZDT": (13, "Pacific/Auckland"),
}
_OFFSET = re.compile(r"(?i)(?:^|utc|gmt|\() ?([-+−]) ?([01][0-9]|[0-9](?![0-9]))(?::?([0-5][0-9]))?(?![0-9.,:])")
_UNIVERSAL = re.compile(r"(?i)^z$|(?:utc|gmt)(?! ?[-+−]? ?[0-9]|.offset| standard|/bst)|zulu")
_REGION = re.compile(r"[A-Za-z]+(?:/[A-Za-z0-9_+-]+){1,2}")
_QUARTER_HOUR_MS = 900_000  # Clocks change only on a quarter hour.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC).replace(tzinfo=None)


@cache
def _regions() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def zone_called(name: str) -> tzinfo | None:
    """Return the zone of a name that is nothing else."""
    if name.lower() in _regions():
        return ZoneInfo(_regions()[name.lower()])
    return zone_in(name) if _OFFSET.fullmatch(name) or name.upper() == "Z" else None


def zone_in(text: str) -> tzinfo | None:
    """Return the zone that a text names in full: a region, an offset or UTC."""
    for name in _REGION.findall(text):
        if name.lower() in _regions():
            return ZoneInfo(_regions()[name.lower()])
    if found := _OFFSET.search(text):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(offset if found[1] == "+" else -offset)
    return UTC if _UNIVERSAL.search(text) else None


def abbreviation_in(text: str) -> str | None:
    return next((word for word in re.findall("[A-Z]+", text.upper()) if word in ABBREVIATIONS), None)


def fixed_zone(abbreviation: str) -> tzinfo:
    return timezone(timedelta(hours=ABBREVIATIONS[abbreviation][0]))


def as_used_in(zone: tzinfo, abbreviation: str) -> tzinfo | None:
    """Return the offset that a zone means by an abbreviation, if it uses it: Manila and Seattle both have a PST."""
    seasons = [datetime(2020, month, 1, tzinfo=zone) for month in (1, 7)]
    return next((timezone(at.utcoffset() or timedelta()) for at in seasons if at.tzname() == abbreviation), None)


def offsets_ms(wall_ms: Ints, zone: tzinfo) -> tuple[Ints, Ints]:
    """Return each time's offset before and after any change of the clocks that it falls in."""
    if (fixed := zone.utcoffset(None)) is not None:
        same = np.full(len(wall_ms), fixed // timedelta(milliseconds=1), np.int64)
        return same, same
    quarters, inverse = np.unique(wall_ms // _QUARTER_HOUR_MS, return_inverse=True)
    walls = [_EPOCH + timedelta(minutes=15 * quarter) for quarter in quarters.tolist()]
    before, after = (
        np.array([zone.utcoffset(wall.replace(fold=fold)) for wall in walls], "m8[ms]").astype(np.int64)[inverse]
        for fold in (0, 1)
    )
    return before, after


def to_instants(wall_ms: Ints, zone: tzinfo) -> tuple[Ints, Mask]:
    """Return the instants of one series' times, given in file order, and which of them the clocks skipped."""
    before, after = offsets_ms(wall_ms, zone)
    instants = wall_ms - before
    repeated = np.flatnonzero(before > after)
    if len(repeated):
        newest_first = np.sign(np.diff(wall_ms)).sum() < 0
        repeated = repeated[::-1] if newest_first else repeated
        nights = wall_ms[repeated] // 86_400_000
        for night in np.unique(nights):
            rows = repeated[nights == night]
            later = rows[_second_pass(wall_ms[rows], wall_ms)]
            instants[later] = wall_ms[later] - after[later]
    return instants, before < after


def _second_pass(hour_ms: Ints, wall_ms: Ints) -> Mask:
    """Mark the times of a repeated hour, oldest row first, that came after the clocks went back."""
    steps = np.diff(hour_ms, prepend=hour_ms[0])
    if steps.min() < -60_000:
        return np.arange(len(hour_ms)) >= steps.argmin()
    again: Mask = steps == 0
    again[0] = False
    if 3 * again.sum() >= len(hour_ms):  # Hourly rows, or rows sorted by their wall-clock time.
        return again
    # The hour is there once. It is the second pass if the rows after it follow on more closely than those before.
    gap_before = hour_ms[0] - wall_ms[wall_ms < hour_ms.min()].max(initial=-(2**60))
    gap_after = wall_ms[wall_ms > hour_ms.max()].min(initial=2**61) - hour_ms[-1]
    return np.full(len(hour_ms), gap_after + 60_000 < gap_before)
