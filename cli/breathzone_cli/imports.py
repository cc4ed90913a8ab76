"""`breathzone import`."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any, get_args
from uuid import UUID

import aiohttp
import click
from rich.console import Console
from rich.progress import Progress

from breathzone.intake.imports.options import (
    MAX_FILE_BYTES,
    DateOrder,
    DecimalMark,
    ImportOptions,
    MassUnit,
    TimeIs,
    too_large,
)

_PART_BYTES = 2**20
_LISTED_ROWS = 10
_TRIES = 5
_CHOICES = {"date_order": DateOrder, "decimal": DecimalMark, "pm25_unit": MassUnit, "time_is": TimeIs}
# These would fail every other file too.
_FATAL = (401, 403, 404)


def _flag(parameter: str) -> str:
    return "--" + parameter.replace("_", "-")


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, field in reversed(ImportOptions.model_fields.items()):
        kind = click.Choice(get_args(_CHOICES[name])) if name in _CHOICES else None
        command = click.option(_flag(name), type=kind, help=field.description)(command)
    return command


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--device", required=True, type=click.UUID, help="The id of the device that the readings belong to.")
@click.option("--key", envvar="BREATHZONE_KEY", show_envvar=True, required=True, help="A tenant key, or the device's.")
@click.option("--url", envvar="BREATHZONE_URL", show_envvar=True, default="http://127.0.0.1:8000")
@click.option("--dry-run", is_flag=True, help="Say what would be imported, and store nothing.")
@file_options
def command(files: tuple[Path, ...], device: UUID, key: str, url: str, *, dry_run: bool, **options: str | None) -> None:
    """Upload one sensor's FILES, or folders of them: CSV, TSV or workbooks, plain, gzipped or zipped.

    The options from --timezone on are needed only where a file does not say. Importing twice changes nothing, so
    repeat the command after a failure. Exits with 1 if any file was refused.
    """
    paths = [path for given in files for path in (_files_in(given) if given.is_dir() else [given])]
    if not paths:
        raise click.ClickException("There are no files in that folder.")
    address = f"{url.rstrip('/') if '://' in url else f'http://{url}'}/devices/{device}/imports"
    query = {name: value for name, value in options.items() if value is not None} | {"dry_run": str(dry_run)}
    try:
        refused = asyncio.run(_import_all(paths, address, key.strip(), query))
    except (aiohttp.ClientError, OSError, ValueError) as error:
        raise click.ClickException(f"Could not import through {url}: {error}") from None
    if len(paths) > 1:
        click.echo(f"{len(paths) - refused} of {len(paths)} files {'can be ' * dry_run}imported")
    sys.exit(1 if refused else 0)


def _files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in found if not any(part.startswith(".") for part in path.relative_to(folder).parts))


async def _import_all(paths: list[Path], address: str, key: str, query: dict[str, str]) -> int:
    """Return how many files were refused."""
    refused = sent_bytes = 0
    console = Console(stderr=True)
    timeout = aiohttp.ClientTimeout(total=None, sock_connect=10, sock_read=600)
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {key}"}, timeout=timeout) as session:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task("Importing", total=sum(path.stat().st_size for path in paths))

            async def parts(path: Path) -> AsyncIterator[bytes]:
                with path.open("rb") as file:
                    while part := file.read(_PART_BYTES):
                        yield part
                        progress.update(bar, completed=sent_bytes + file.tell())

            for path in paths:
                status, answer = await _send(session, address, query, path, parts)
                sent_bytes += path.stat().st_size
                if status in _FATAL:
                    raise click.ClickException(answer["detail"])
                refused += status != 202
                for line in _receipt_lines(path, answer) if status == 202 else _refusal_lines(path, answer):
                    # A file's own words are quoted here, and must not steer the terminal.
                    click.echo("".join(filter(str.isprintable, line)), file=sys.stdout if status == 202 else sys.stderr)
    return refused


async def _send(
    session: aiohttp.ClientSession,
    address: str,
    query: dict[str, str],
    path: Path,
    parts: Callable[[Path], AsyncIterator[bytes]],
) -> tuple[int, dict[str, Any]]:
    if path.stat().st_size > MAX_FILE_BYTES:
        return 413, {"detail": too_large().detail}
    for tries_left in reversed(range(_TRIES)):
        # Asking first lets a refusal arrive whole, where it would otherwise cut the upload short.
        async with session.post(
            address,
            params=query | {"file_name": "".join(filter(str.isprintable, path.name))[-200:]},
            data=parts(path),
            expect100=True,
        ) as response:
            is_ours = "json" in response.content_type
            answer = await response.json(content_type=None) if is_ours else {"detail": f"HTTP {response.status}"}
        if response.status not in (429, 503) or not tries_left:
            break
        await asyncio.sleep(2)
    return response.status, answer


def _receipt_lines(path: Path, receipt: dict[str, Any]) -> list[str]:
    columns = ", ".join(f"{ours} = {theirs}" for ours, theirs in receipt["columns"].items())
    lines = [
        f"{path}: {receipt['accepted']:,} readings from {receipt['first_time']} to {receipt['last_time']}",
        f"  columns: {columns}",
        f"  times read as: {', '.join(receipt['timezones'][:4])}",
        *[f"  for user {wearer['user_id']}: {wearer['readings']:,}" for wearer in receipt["wearers"]],
        f"  to undo: DELETE /imports/{receipt['id']}" if receipt["id"] else "  nothing was stored",
    ]
    counts = {
        "unassigned": "readings from when nobody had the device",
        "dropped": "readings in time that was erased or has expired, not kept",
        "skipped": "rows with no PM2.5 value, skipped",
        "conflicts": "rows whose time already had another value, which stands",
        "rejected_count": "bad rows",
    }
    lines += [f"  {note}" for note in receipt["notes"]]
    lines += [f"  {text}: {receipt[name]:,}" for name, text in counts.items() if receipt[name]]
    return lines + [f"    line {row['line']}: {row['detail']}" for row in receipt["rejected"][:_LISTED_ROWS]]


def _refusal_lines(path: Path, problem: dict[str, Any]) -> list[str]:
    detail = problem["detail"]
    if parameter := problem.get("parameter"):
        detail = detail.replace(f"Set {parameter}", f"Set {_flag(parameter)}")
    return [f"{path}: refused. {detail}"]
