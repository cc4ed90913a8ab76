"""Find a pool's devices in a co-location file, which has a column for each or a column that names each row's."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from breathzone.intake.imports.parsed import TextTable
from breathzone.intake.vocabulary.names import is_time_name, listed, quantity_named
from breathzone.kit.errors import Invalid
from breathzone.store.tables.devices import Device

HEADER_WORDS = ["time", "timestamp", "date", "datetime", "date time", "time utc", "local time", "device", "sensor"]

_QUANTITY = re.compile(r"(?i)\(.*?\)|\[.*?\]|(?<![a-z])(?:pm\W?2[._,]?5|(?:relative )?humidity|rh)(?![a-z0-9])")


@dataclass(frozen=True)
class Located:
    """The importer's options that pick each device's readings, and the file's names that are no device's."""

    options: list[tuple[Device, dict[str, str]]]
    unmatched: list[str]


def locate(table: TextTable, devices: Iterable[Device]) -> Located:
    called: dict[str, list[Device]] = {}
    for device in devices:
        for key in {_key(name) for name in (device.name, device.external_id or "", str(device.id))} - {""}:
            called.setdefault(key, []).append(device)
    return _by_column(table, called) or _by_row(table, called) or _refuse(table)


def _by_column(table: TextTable, called: dict[str, list[Device]]) -> Located | None:
    found: dict[str, tuple[Device, dict[str, str]]] = {}
    unmatched = []
    for number, header in enumerate(table.header, 1):
        # A device may itself be called "PM2.5 no. 3".
        device, quantity = _device(header, called), "pm25"
        if device is None:
            device, quantity = _device(_QUANTITY.sub(" ", header), called), quantity_named(header) or "pm25"
        if device and quantity in ("pm25", "rh"):
            options = found.setdefault(str(device.id), (device, {}))[1]
            if options.setdefault(f"{quantity}_column", header) != header:
                raise Invalid(f"Column {number} is the second for {listed([device.name])}.", code="ambiguous_file")
        elif header and quantity == "pm25" and not is_time_name(header):
            unmatched.append(header)
    with_pm25 = [(device, options) for device, options in found.values() if "pm25_column" in options]
    return Located(with_pm25, unmatched) if with_pm25 else None


def _by_row(table: TextTable, called: dict[str, list[Device]]) -> Located | None:
    for column, header in enumerate(table.header):
        if quantity_named(header) or is_time_name(header):
            continue
        named = {name: _device(name, called) for name in dict.fromkeys(row.cells[column] for row in table.rows) if name}
        if options := [(device, {"source": name}) for name, device in named.items() if device]:
            return Located(options, [name for name, device in named.items() if not device])
    return None


def _refuse(table: TextTable) -> Located:
    raise Invalid(
        f"No column of {listed(table.header)} is named for a device, or holds devices' names or external ids.",
        code="missing_column",
    )


def _device(name: str, called: dict[str, list[Device]]) -> Device | None:
    devices = called.get(_key(name), [])
    if len(devices) > 1:
        raise Invalid(f"Several devices are called {listed([name])}. Choose with device_ids.", code="ambiguous_file")
    return devices[0] if devices else None


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
