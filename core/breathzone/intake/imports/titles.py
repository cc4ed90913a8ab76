"""Find what the lines above a table say of its times' zone. The same letters also stand in names and in denials."""

import re
from datetime import UTC

from breathzone.intake.imports import zones
from breathzone.intake.vocabulary.names import any_of, words

_LETTERS = rf"\b(?:UTC|GMT|{'|'.join(zones.ABBREVIATIONS)})\b"
_ZONE_LINE = re.compile(
    r"(?i)(?:time ?zone|zeitzone|fuseau horaire|zona horaria|\btz\b|\btimes?(?:tamps?)? (?:are )?in\b)[\s:=,;]*(.*)"
)
# "(UTC-05:00) Eastern Time" gives only the winter offset.
WINDOWS_ZONE = re.compile(r"(?i)\((?:UTC|GMT)[-+0-9:]*\) +(?!coordinated|universal)[a-z][a-z ,]*(?![\w/])")
_DENIAL = re.compile(
    r"(?i)(?<![a-z])(?:not|non|nicht|instead of|rather than)[ _-]"
    rf"(?:(?:set|converted|adjusted|synced|using|to|in|on) ){{0,3}}{_LETTERS}(?: ?[-+−] ?[0-9:]+)?"
)
_OFFSET_OR_REGION = re.compile(r"\b(?:(?:UTC|GMT) ?[-+−] ?[0-9]|[A-Z][a-z]+/[A-Z][a-z]+)")
_NOT_IN_A_NAME = rf"{_LETTERS}(?![ -](?!(?i:time|date))[A-Z&])"
_SET_APART = re.compile(rf"(?:^|[(\[,;]|\bin| -) ?{_NOT_IN_A_NAME}")
_ABOUT_TIME = any_of(r"times?|dates?|timestamps?|clock|hours?|hourly|data|zeit\w*")
_TIME_OF_DAY = re.compile(r"(?<![-+−0-9:])[0-9]{1,2}:[0-9]{2}")


def statements_of_zone(heading: str, lines: list[str]) -> list[str]:
    """Return the time column's heading, and what follows "Time zone:" and the like."""
    stated = [heading] + [found[1] for line in lines if (found := _ZONE_LINE.search(line))]
    return [_DENIAL.sub("", text) for text in stated]


def titles_with_zones(lines: list[str]) -> list[str]:
    """Leave out single moments, such as when the file was made, which are often in another zone than its times."""
    titles = [_DENIAL.sub("", line) for line in lines if not _TIME_OF_DAY.search(line)]
    titles = list(filter(_names_a_zone, titles))
    if any("local" in words(line) for line in lines):
        titles = [line for line in titles if zones.zone_in(line) is not UTC]
    return [line for line in titles if not WINDOWS_ZONE.search(line)]


def _names_a_zone(title: str) -> bool:
    """Letters alone are a zone in "Export (GMT)" and "All times GMT", and not in "Site: GMT Fabrications"."""
    is_about_time = _ABOUT_TIME.search(words(title)) and re.search(_NOT_IN_A_NAME, title)
    return bool(_OFFSET_OR_REGION.search(title) or _SET_APART.search(title) or is_about_time)
