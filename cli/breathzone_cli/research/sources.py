"""Where a research command's data comes from: files, or users stored in a Breathzone service."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from urllib.parse import quote, urlencode

import click
import msgspec
import numpy as np

from breathzone.forecasts.hourly_shape import POLLUTANTS
from breathzone.forecasts.windows import Series
from breathzone.intake.imports.options import MAX_FILE_BYTES, ImportOptions
from breathzone.intake.imports.reader import FileRefusedError, read_file
from breathzone.kit.times import floor_minute, time_of
from breathzone.record.readings.screening import EARLIEST_S
from breathzone_bento.research.recordings import MIN_HOUR_COVERAGE, Recording
from breathzone_cli.stack.network import call

_PAGE_ITEMS = 10_080


class _Item(msgspec.Struct):
    time: datetime
    pm25: float
    coverage: float
    median: float | None = None


class _Page(msgspec.Struct):
    items: list[_Item]
    next: str | None


@dataclass(frozen=True)
class Sources:
    files: tuple[Path, ...]
    options: ImportOptions
    user_ids: tuple[str, ...]
    url: str

    def read(self, step_minutes: int) -> list[Recording]:
        """Read every source. Stored users are fetched at this step: 1 or 60 minutes."""
        recordings = [self._read_file(path) for path in self.files]
        return recordings + [self._read_user(user_id, step_minutes) for user_id in self.user_ids]

    def _read_file(self, path: Path) -> Recording:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        try:
            parsed = read_file(data, self.options)
        except FileRefusedError as error:
            hint = f" The option is --{error.parameter.replace('_', '-')}." if error.parameter else ""
            raise click.ClickException(f"{path}: {error}{hint}") from error
        for note in parsed.notes:
            click.echo(f"{path}: {note}", err=True)
        if parsed.bad_rows:
            first = parsed.bad_rows[0]
            click.echo(f"{path}: left out {parsed.bad_count} bad rows. Line {first.line}: {first.detail}", err=True)
        if not len(parsed.pm25):
            raise click.ClickException(f"{path} has no good PM2.5 readings.")
        namesakes = sum(other.name == path.name for other in self.files) > 1
        return Recording.from_file(str(path) if namesakes else path.name, parsed)

    def _read_user(self, user_id: str, step_minutes: int) -> Recording:
        rows = [
            (floor_minute(item.time), item.pm25, item.pm25 if item.median is None else item.median)
            for item in self._items(user_id, "1m" if step_minutes == 1 else "1h")
            if item.coverage >= MIN_HOUR_COVERAGE
        ]
        if not rows:
            raise click.ClickException(f"User {user_id} has no readings to work with.")
        minutes, pm25, medians = np.array(rows).T
        means = np.full((len(rows), len(POLLUTANTS)), np.nan, np.float32)
        means[:, 0] = pm25
        series = Series(
            minutes.astype(np.int64), medians.astype(np.float32), means[:, 0], np.full(len(rows), step_minutes)
        )
        return Recording(user_id, series, means)

    def _items(self, user_id: str, step: str) -> Iterator[_Item]:
        key = os.environ.get("BREATHZONE_KEY", "").strip()
        if not key:
            raise click.ClickException("Set BREATHZONE_KEY to a tenant key, or to that user's own key.")
        root = (self.url if "://" in self.url else f"http://{self.url}").rstrip("/")
        start = time_of(int(EARLIEST_S) // 60)
        query = {"start": start.isoformat(), "step": step, "limit": _PAGE_ITEMS}
        while True:
            try:
                status, answer = call("GET", f"{root}/users/{quote(user_id, safe='')}/series?{urlencode(query)}", key)
            except OSError as error:
                raise click.ClickException(f"Cannot reach Breathzone at {root}: {error}") from error
            if status != 200:
                detail = answer.get("detail", "") if isinstance(answer, dict) else ""
                raise click.ClickException(f"{root} answered {status} for user {user_id}. {detail}")
            page = msgspec.convert(answer, _Page)
            yield from page.items
            if page.next is None:
                return
            query["cursor"] = page.next
