"""Register the simulated wearers and keep their readings coming, through the public API alone."""

import json
import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any

import click

from breathzone_cli.demo import crew
from breathzone_cli.demo.wearers import DAY_S, HOUR_S, INTERVAL_S, WEARERS, Wearer, readings
from breathzone_cli.stack.folder import write_private
from breathzone_cli.stack.network import call

HISTORY_S = 25 * HOUR_S  # A full 24-hour window from the first moment.
CREW_HISTORY_S = (crew.HISTORY_DAYS + len(crew.CYCLE)) * DAY_S


class RefusedError(Exception):
    """The API said no, and would say so again."""


@dataclass(frozen=True)
class Api:
    url: str
    key: str

    def ask(self, method: str, path: str, body: object = None) -> Any:
        """The answer, after waiting out any restart or overload."""
        while True:
            with suppress(OSError):
                status, answer = call(method, self.url + path, self.key, body)
                if status < 300:
                    return answer
                if status < 500 and status != 429:
                    raise RefusedError(f"{method} {path} answered {status}")
            time.sleep(1)

    def finds(self, path: str) -> bool:
        with suppress(RefusedError):
            self.ask("GET", path)
            return True
        return False


@dataclass(frozen=True)
class Sensor:
    """`readings(start, end)` takes Unix times."""

    readings: Callable[[int, int], list[dict[str, float]]]
    interval_s: int
    history_s: int


@dataclass
class Feed:
    wearer: Wearer
    sensor: Sensor
    user_id: str
    device: Api
    sent_until: int

    def catch_up(self) -> None:
        now = int(time.time())
        if batch := self.sensor.readings(max(self.sent_until, now - self.sensor.history_s), now):
            self.device.ask("POST", "/readings", {"readings": batch})
            self.sent_until = now


def run(url: str, admin_key: str, folder: Path) -> None:
    """Feed the demo for as long as the process lives. Its keys are kept in `folder`, for the next start."""
    folder.mkdir(mode=0o700, exist_ok=True)
    tenant_key_file = folder / "tenant-key"
    try:
        tenant = _tenant(Api(url, admin_key), tenant_key_file)
        feeds = [
            _feed(tenant, wearer, Sensor(partial(readings, wearer), INTERVAL_S, HISTORY_S), folder / f"{name}.json")
            for name, wearer in WEARERS.items()
        ] + _crew(tenant, folder)
        click.echo("Uploading the history of three simulated wearers and a crew", err=True)
        for feed in feeds:
            feed.catch_up()
        click.echo(_tour(tenant, tenant_key_file, feeds[: len(WEARERS)]))
    except RefusedError as refusal:
        click.echo(f"The demo could not start: {refusal}.", err=True)
        return
    while feeds:
        time.sleep(INTERVAL_S)
        for feed in list(feeds):
            try:
                feed.catch_up()
            except RefusedError as refusal:  # Someone has tried out revoking a key, or deleting a device.
                click.echo(f"{feed.wearer.name} has stopped sending: {refusal}.", err=True)
                feeds.remove(feed)


def _tenant(admin: Api, key_file: Path) -> Api:
    if not (key_file.exists() and Api(admin.url, key_file.read_text()).finds("/users")):
        write_private(key_file, admin.ask("POST", "/admin/tenants", {"name": "Demo (simulated data)"})["key"])
    return Api(admin.url, key_file.read_text())


def _crew(tenant: Api, folder: Path) -> list[Feed]:
    file = folder / "crew.json"
    if not (file.exists() and tenant.finds(f"/groups/{json.loads(file.read_text())['group_id']}")):
        group_id = tenant.ask("POST", "/groups", {"name": crew.NAME})["id"]
        write_private(file, json.dumps({"group_id": group_id, "first_date": str(crew.first_date(int(time.time())))}))
    saved = json.loads(file.read_text())
    first, feeds = date.fromisoformat(saved["first_date"]), []
    for name, (wearer, job) in crew.MEMBERS.items():
        sensor = Sensor(partial(crew.shift_readings, wearer, first), crew.INTERVAL_S, CREW_HISTORY_S)
        user = {"group_ids": [saved["group_id"]], "attributes": {"job": job}}
        feeds.append(_feed(tenant, wearer, sensor, folder / f"{name}.json", **user))
    if not tenant.ask("GET", "/rosters")["items"]:
        tenant.ask("POST", "/rosters", crew.roster(first) | {"user_ids": [feed.user_id for feed in feeds]})
    return feeds


def _feed(tenant: Api, wearer: Wearer, sensor: Sensor, file: Path, **user: object) -> Feed:
    if not (file.exists() and tenant.finds(f"/users/{json.loads(file.read_text())['user_id']}")):
        user_id = tenant.ask("POST", "/users", {"name": wearer.name} | user)["id"]
        device = {
            "name": f"Sensor of {wearer.name}",
            "calibration": wearer.calibration,
            "interval_s": sensor.interval_s,
        }
        device_key = tenant.ask("POST", "/devices", device | {"user_id": user_id})["key"]
        write_private(file, json.dumps({"user_id": user_id, "device_key": device_key}))
    saved = json.loads(file.read_text())
    latest = tenant.ask("GET", f"/users/{saved['user_id']}/exposure")["current"]
    sent_until = int(datetime.fromisoformat(latest["time"]).timestamp()) if latest else 0
    return Feed(wearer, sensor, saved["user_id"], Api(tenant.url, saved["device_key"]), sent_until)


def _summary(tenant: Api, feed: Feed) -> str:
    """One line on the wearer, as soon as the workers have folded the upload."""
    for _ in range(100):
        exposure = tenant.ask("GET", f"/users/{feed.user_id}/exposure")
        forecasts = tenant.ask("GET", f"/users/{feed.user_id}/forecast")["forecasts"]
        soon = next((forecast for forecast in forecasts if forecast["horizon_minutes"] == 5), None)
        if soon and exposure["current"] and not exposure["current"]["stale"]:
            windows = (f"{w['hours']} h {w['mean']:5.1f} {w['status']:<8}" for w in exposure["windows"] if w["mean"])
            now = exposure["current"]["pm25"]
            return f"{feed.wearer.name:<26} now {now:5.1f}   in 5 min {soon['pm25']:5.1f}   {'  '.join(windows)}"
        time.sleep(0.3)
    return f"{feed.wearer.name:<26} still being worked out"


def _tour(tenant: Api, key_file: Path, feeds: list[Feed]) -> str:
    """The curl lines read the key from its file, since this text may end up in a log."""
    summaries = [_summary(tenant, feed).rstrip() for feed in feeds]
    user_id = feeds[1].user_id
    curl = f'curl -H "Authorization: Bearer $(cat {shlex.quote(str(key_file))})"'
    retrain = shlex.quote(json.dumps({"user_id": user_id}))
    sections = {
        "Demo: all of this data is simulated. PM2.5 in µg/m³, with a new reading every 5 s.": [
            *summaries,
            f"{crew.NAME}: {len(crew.MEMBERS)} people on a roster, in the coordinator's Shifts and Results",
        ],
        "Open in a browser (each link works once):": [
            f"the cook's app      {tenant.ask('POST', '/pairings', {'user_id': user_id})['url']}",
            f"coordinator's view  {tenant.ask('POST', '/pairings', {})['url']}",
        ],
        "Or ask the API:": [
            f"{curl} {tenant.url}/users",
            f"{curl} {tenant.url}/users/{user_id}/exposure",
            f"{curl} {tenant.url}/users/{user_id}/forecast",
            f"{curl} -H 'Content-Type: application/json' -d {retrain} {tenant.url}/admin/retrain",
        ],
    }
    blocks = ("\n  ".join([title, *lines]) for title, lines in sections.items())
    return "\n\n".join(["", *blocks, "Ctrl-C stops everything."]).removeprefix("\n")
