"""Open the message of each sender that is not ours: who sent it, when, and the values inside."""

from collections.abc import Callable, Mapping
from datetime import datetime
from math import isfinite
from typing import Any, Literal

import msgspec

from breathzone.intake.vocabulary.fields import as_interval_s, as_number

MAX_MESSAGE_BYTES = 2**20
AIRGRADIENT_INTERVAL_S = 60

Sender = Literal["tts", "chirpstack", "airrohr", "airgradient"]


class UnreadableMessageError(ValueError):
    """The message is not in its sender's format, so sending it again cannot help."""


class Envelope(msgspec.Struct):
    """With no `values`, `why_empty` is for the device's owner. It is None for routine traffic, such as a join.

    Firmware whose names are known has its `values` under ours, and all that it sent as `unmapped`.
    """

    external_id: str | None
    values: dict[str, Any] | None = None
    why_empty: str | None = None
    time: datetime | None = None
    interval_s: int | None = None
    unmapped: dict[str, Any] | None = None

    def with_mapped(self, field_map: Mapping[str, str]) -> "Envelope":
        """Add the values that a device's `field_map` names."""
        mapped = {name: value for name, value in (self.unmapped or {}).items() if name in field_map.values()}
        return msgspec.structs.replace(self, values=(self.values or {}) | mapped) if mapped else self


class _TtsDevice(msgspec.Struct):
    dev_eui: str | None = None


class _TtsUplink(msgspec.Struct):
    received_at: datetime | None = None
    frm_payload: str | None = None
    decoded_payload: dict[str, Any] | None = None


class _Tts(msgspec.Struct):
    end_device_ids: _TtsDevice
    received_at: datetime | None = None
    uplink_message: _TtsUplink | None = None
    simulated: bool = False


class _ChirpStackDevice(msgspec.Struct, rename="camel"):
    dev_eui: str


class _ChirpStackReception(msgspec.Struct, rename="camel"):
    ns_time: datetime | None = None


class _ChirpStack(msgspec.Struct, rename="camel"):
    device_info: _ChirpStackDevice
    time: datetime | None = None
    rx_info: list[_ChirpStackReception] = []
    data: str | None = None
    object: dict[str, Any] | None = None


class _AirrohrValue(msgspec.Struct):
    value_type: str
    value: str | float | None = None


class _Airrohr(msgspec.Struct):
    sensordatavalues: list[_AirrohrValue]


_UNDECODED = "The uplink was not decoded. Give the device a {} on the network server, or look there for its error."
# In order of preference: a unit can carry several sensors, and the pressure sensors' temperatures run warm.
_AIRROHR_DUST = ("SPS30_", "SEN5X_", "SDS_", "PMS_", "HPM_", "NPM_", "IPS_")
_AIRROHR_CLIMATE = ("SHT3X_", "BME280_", "HTU21D_", "SCD30_", "SCD4X_", "", "SEN5X_", "DS18B20_", "BMP280_", "BMP_")
_AIRROHR_SIZES = {"pm1": "P0", "pm10": "P1", "pm25": "P2", "pm4": "P4"}
_AIRGRADIENT_NAMES = {"pm1": "pm01", "pm25": "pm02", "pm10": "pm10", "rh": "rhum", "temperature": "atmp", "co2": "rco2"}


def open_message(sender: Sender, body: bytes) -> Envelope:
    if len(body) > MAX_MESSAGE_BYTES:
        raise UnreadableMessageError(f"The message is over {MAX_MESSAGE_BYTES // 2**20} MiB.")
    try:
        return _OPENERS[sender](body)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise UnreadableMessageError(f"The message is not {sender} JSON: {str(error)[:200]}.") from error


def _open_tts(body: bytes) -> Envelope:
    message = msgspec.json.decode(body, type=_Tts)
    eui, uplink = message.end_device_ids.dev_eui, message.uplink_message
    if uplink is None or not (uplink.frm_payload or uplink.decoded_payload):
        return Envelope(eui)
    if message.simulated:
        return Envelope(eui, why_empty="The uplink was simulated, so nobody breathed it.")
    time = uplink.received_at or message.received_at
    return Envelope(eui, uplink.decoded_payload, _UNDECODED.format("payload formatter"), time)


def _open_chirpstack(body: bytes) -> Envelope:
    """Only an uplink has `data`, so the event's name is not needed."""
    message = msgspec.json.decode(body, type=_ChirpStack)
    why_empty = _UNDECODED.format("codec") if message.data else None
    # `time` may be from a gateway's clock, which nobody keeps right.
    network_times = [each.ns_time for each in message.rx_info if each.ns_time and each.ns_time.tzinfo]
    return Envelope(message.device_info.dev_eui, message.object, why_empty, min(network_times, default=message.time))


def _open_airrohr(body: bytes) -> Envelope:
    message = msgspec.json.decode(body, type=_Airrohr)
    sent = {pair.value_type: pair.value for pair in message.sensordatavalues}
    numbers = {
        name: number for name, value in sent.items() if (number := as_number(value)) is not None and isfinite(number)
    }
    interval_s = as_interval_s(numbers.get("interval", 0) / 1000)
    dust = next((prefix for prefix in _AIRROHR_DUST if f"{prefix}P2" in numbers), None)
    if dust is None:
        return Envelope(
            None,
            why_empty="The dust sensor gave no PM2.5 value. Check its cable and fan.",
            interval_s=interval_s,
            unmapped=numbers,
        )
    values = {name: numbers.get(dust + size) for name, size in _AIRROHR_SIZES.items()}
    for name, theirs in (("rh", "humidity"), ("temperature", "temperature"), ("co2", "co2_ppm")):
        values[name] = next((numbers[key] for prefix in _AIRROHR_CLIMATE if (key := prefix + theirs) in numbers), None)
    return Envelope(None, values, interval_s=interval_s, unmapped=numbers)


def _open_airgradient(body: bytes) -> Envelope:
    sent = msgspec.json.decode(body, type=dict[str, Any])
    if sent.get("pm02") is None:
        return Envelope(None, why_empty="The message had no pm02 value, as is normal just after start-up.")
    values = {name: sent.get(theirs) for name, theirs in _AIRGRADIENT_NAMES.items()}
    if isinstance(channels := sent.get("channels"), dict):
        for number in ("1", "2"):
            if isinstance(channel := channels.get(number), dict):
                values |= {
                    f"channel {number} {name}": channel.get(_AIRGRADIENT_NAMES[name])
                    for name in ("pm1", "pm25", "pm10")
                }
    return Envelope(None, values, interval_s=AIRGRADIENT_INTERVAL_S, unmapped=sent)


_OPENERS: dict[Sender, Callable[[bytes], Envelope]] = {
    "tts": _open_tts,
    "chirpstack": _open_chirpstack,
    "airrohr": _open_airrohr,
    "airgradient": _open_airgradient,
}
