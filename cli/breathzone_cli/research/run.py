"""One run of a research command: the options that all share, its progress, and what it leaves behind."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from importlib.util import find_spec
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

import click
import msgspec
from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Column, Table

from breathzone.intake.imports.options import ImportOptions
from breathzone.kit.times import now
from breathzone_cli.imports import file_options

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from breathzone_bento.research.results import Score
    from breathzone_cli.research.sources import Sources

_EXTRA_MODULES = ("matplotlib", "optuna", "sklearn", "statsmodels")
_REPORT = "report.json"
_UNLIMITED_WIDTH = 1000


@dataclass(frozen=True)
class Run:
    sources: "Sources"
    folder: Path
    as_json: bool
    seed: int

    def write(self, name: str, data: bytes) -> None:
        (self.folder / name).write_bytes(data)

    def finish(self, report: Mapping[str, object], tables: Iterable[Table], figures: "Iterable[NamedFigure]") -> None:
        document = pretty_json({"seed": self.seed, **report})
        self.write(_REPORT, document)
        if self.as_json:
            click.echo(document, nl=False)
        else:
            # A narrow terminal may wrap the lines, but must not cut digits off.
            console = Console(width=_UNLIMITED_WIDTH, markup=False, emoji=False, highlight=False)
            for table in tables:
                console.print(table)
        for name, figure in figures:
            figure.savefig(self.folder / f"{name}.png", dpi=120)
        click.echo(f"The report and plots are in {self.folder}", err=True)


NamedFigure = tuple[str, "Figure"]


def research_command(function: Callable[..., None]) -> click.Command:
    """Make a command of a function that takes a `Run` and its own options."""

    @click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
    @click.option("--json", "as_json", is_flag=True, help="Print the report as JSON instead of tables.")
    @click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="By default, a new folder in runs/.")
    @click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, help="The same seed gives the same result.")
    @click.option("--url", envvar="BREATHZONE_URL", default="http://127.0.0.1:8000", help="The service with the users.")
    @click.option("--user", multiple=True, help="A stored user's id, read with the key in BREATHZONE_KEY. May repeat.")
    @file_options
    @functools.wraps(function)
    def command(
        files: tuple[Path, ...],
        user: tuple[str, ...],
        url: str,
        seed: int,
        out: Path | None,
        as_json: bool,
        **rest: Any,
    ) -> None:
        if not files and not user:
            raise click.UsageError("Give one or more files, or --user.")
        if not all(map(find_spec, _EXTRA_MODULES)):
            raise click.ClickException("This command needs the research extra: pip install 'breathzone[research]'")
        folder = out or Path("runs") / f"{function.__name__}-{now():%Y%m%d-%H%M%S}-{token_hex(2)}"
        if (folder / _REPORT).exists():
            raise click.ClickException(f"{folder} holds an earlier run: remove it, or choose another --out.")

        import torch

        from breathzone_cli.research.sources import Sources

        # Sums come out differently when threads share them, and a seed must give one result on any number of cores.
        torch.set_num_threads(1)
        try:
            options = ImportOptions(**{name: rest.pop(name) for name in ImportOptions.model_fields})
            with _writable(folder):
                function(Run(Sources(files, options, user, url), folder, as_json, seed), **rest)
        except (ValueError, OSError) as error:
            raise click.ClickException(str(error)) from error

    return click.command()(command)


@contextmanager
def _writable(folder: Path) -> Iterator[None]:
    """Find out before a long training whether its result can be kept, and leave no empty folder if it fails."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        TemporaryFile(dir=folder).close()
        yield
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def pretty_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[str, int], None]]:
    """Yield a function that takes a status and how many steps were finished. Off a terminal, each step is a line."""
    console = Console(stderr=True, markup=False, highlight=False)
    status_column = TextColumn("{task.fields[status]}", markup=False)
    columns = (TextColumn(title), BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn(), status_column)
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=total, status="")

        def update(status: str, steps: int) -> None:
            bar.update(task, advance=steps, status=status)
            if steps and not console.is_terminal:
                click.echo(f"{title} {bar.tasks[0].completed:.0f}/{total}: {status}", err=True)

        yield update


def table_of(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    columns = [Column(headers[0]), *(Column(header, justify="right") for header in headers[1:])]
    table = Table(*columns, title=title, title_justify="left", box=box.SIMPLE_HEAD, collapse_padding=True)
    for row in rows:
        table.add_row(*map(_cell, row))
    return table


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else str(value)


def scores_table(title: str, scores: "Sequence[Score]") -> Table:
    rows: list[Sequence[object]] = []
    for each in scores:
        lead = (each.series, f"{each.horizon_minutes} min", each.count)
        rows.append((*lead, *astuple(each.model), each.ratio, f"{each.range_held:.0%}"))
        rows.append(("  persistence", None, None, *astuple(each.persistence)))
    return table_of(title, ("", "Ahead", "Count", "MAE", "RMSE", "MSE", "R²", "Ratio", "In range"), rows)
