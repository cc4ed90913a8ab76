"""Measure the real stack, and write the tables in docs/performance.md."""

import os
import platform
import re
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import click
import psutil

from benchmarks.tables import TABLES

PAGE = Path(__file__).parents[1] / "docs/performance.md"


def hardware():
    processor = re.search(r"Model name:\s+(.+)", subprocess.check_output(["lscpu"], text=True))[1]
    memory_gib = psutil.virtual_memory().total / 2**30
    return f"{os.cpu_count()} cores ({processor}), {memory_gib:.0f} GiB, Python {platform.python_version()}"


def write(name, rows):
    header, *body = rows
    lines = ["| " + " | ".join(row) + " |" for row in (header, ["---"] * len(header), *body)]
    table = "\n".join([*lines, "", f"Measured on {datetime.now(UTC):%F}: {hardware()}."])
    click.echo(table)
    block = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    PAGE.write_text(block.sub(lambda _: f"{table}\n", PAGE.read_text(), count=1))


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(TABLES)))
def main(names):
    if not (shutil.which("wrk") and shutil.which("influxd")):
        raise click.ClickException("This needs wrk and InfluxDB 1.x. On Debian: apt-get install wrk influxdb")
    for name in names or TABLES:
        click.secho(name, bold=True)
        write(name, TABLES[name]())


main()
