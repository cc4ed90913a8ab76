"""What dates, clock times and numbers look like. The patterns serve both `re` and polars."""

import re

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = (
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?:[0-9]{{1,4}}|{_MONTH})[-/. 年]+(?:[0-9]{{1,2}}|{_MONTH})[-/., 月]+(?:[0-9]{{4}}|[0-9]{{1,2}})[.日]?"
)
CLOCK = r"[0-9]{1,2}[:.h-][0-9]{2}(?:[:.-][0-9]{2}(?:[.,:][0-9]+)?)?"
BETWEEN = r"(?:,? at |[T\s,_@-]+)"
HALF_DAY = r"[ap]\.? ?m\.?"
ZONE = r"[a-z+−–(\[-][a-z0-9_/:+− ()\[\]-]*"
COMPACT = r"(20[0-9]{2})([01][0-9])([0-3][0-9])[T _-]?([0-2][0-9]):?([0-5][0-9])?:?([0-5][0-9])?"
C_TIME = rf"[a-z]{{3}} ({_MONTH}) +([0-9]+) ([0-9:]+) ?([a-z]*) ([0-9]{{4}})"

STAMP_SHAPE = re.compile(rf"(?i){DATE}(?:{BETWEEN}{CLOCK}\s*(?:{HALF_DAY})?\s?(?:{ZONE})?)?|{C_TIME}")
COMPACT_SHAPE = re.compile(rf"(?i){COMPACT}(?:\.[0-9]+)? ?(?:{ZONE})?")
DATE_SHAPE = re.compile(rf"(?i){DATE}(?:[T ]00:00(?::00)?)?|20[0-9]{{2}}[01][0-9][0-3][0-9](?:\.0)?")
SERIAL_DATE = r"^[45][0-9]{4}(?:\.0)?$"  # A spreadsheet's count of days.
CLOCK_SHAPE = re.compile(rf"(?i)(?:1899-12-3[01] )?{CLOCK}\s*(?:{HALF_DAY})?\s?(?:{ZONE})?")
NUMBER_SHAPE = re.compile(r"(?i)[-+]?(?:[0-9]+(?:[.,][0-9]*)*|[.,][0-9]+)(?:e[-+]?[0-9]+)?")
# Unix time, or a spreadsheet's days. Those need a fraction, which tells them from seconds since the logger started.
NUMERIC_TIME_SHAPE = re.compile(
    r"(?i)1[0-9]{9}(?:[0-9]{3}){0,3}(?:[.,][0-9]+)?|1\.[0-9]{9,}e\+?[0-9]+|[45][0-9]{4}[.,][0-9]{2,}"
)
LONGEST_VALUE = 80


def is_stamp(cell: str) -> bool:
    return len(cell) < LONGEST_VALUE and bool(STAMP_SHAPE.fullmatch(cell) or COMPACT_SHAPE.fullmatch(cell))


def is_number(cell: str) -> bool:
    return len(cell) < LONGEST_VALUE and bool(NUMBER_SHAPE.fullmatch(cell))


def is_value(cell: str) -> bool:
    return is_number(cell) or is_stamp(cell)
