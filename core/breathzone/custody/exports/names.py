"""Name a file for whose data it holds, of what kind, and from when."""

import re
from datetime import timedelta
from zoneinfo import ZoneInfo

from breathzone.custody.exports.schemas import ExportRequest

_MAX_OWNER_LETTERS = 40


def file_name(owner: str, timezone: str, wanted: ExportRequest) -> str:
    """Such as `breathzone-P-017-minutes-2026-03-09-to-2026-03-15.csv`, with both dates local and included."""
    first = wanted.start and wanted.start.astimezone(ZoneInfo(timezone)).date()
    last = wanted.end and (wanted.end - timedelta(microseconds=1)).astimezone(ZoneInfo(timezone)).date()
    if first and last:
        dates = f"{first}" if first == last else f"{first}-to-{last}"
    else:
        dates = f"from-{first}" if first else f"to-{last}" if last else ""
    words = re.findall(r"\w+", owner[:_MAX_OWNER_LETTERS])
    return f"{'-'.join(filter(None, ['breathzone', *words, wanted.data, dates]))}.{wanted.format}"
