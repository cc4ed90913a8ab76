"""The manual's LoRaWAN recipe, with its formatter run under Node."""

import json
import math
import re
import struct
import subprocess
from pathlib import Path

import playwright

from tests.intake.senders.messages import tts
from tests.intake.senders.test_formats import readings

MANUAL = (Path(__file__).parents[3] / "docs/devices.md").read_text()
NODE = Path(playwright.__file__).parent / "driver/node"


def formatted(payload):
    (formatter,) = re.findall(r"```js\n(.*?)```", MANUAL, re.DOTALL)
    script = f"{formatter}\nconsole.log(JSON.stringify(decodeUplink({{bytes: {list(payload)}, fPort: 1}})))"
    return json.loads(subprocess.check_output([NODE, "-e", script]))


def airtime_s(payload_bytes, spreading):
    """Semtech's formula, at 125 kHz and a coding rate of 4/5, with LoRaWAN's 13 bytes of framing."""
    bits = 8 * (payload_bytes + 13) - 4 * spreading + 44
    symbols = 8 + 5 * math.ceil(bits / (4 * (spreading - 2 * (spreading >= 11))))
    return (12.25 + symbols) * 2**spreading / 125_000


def test_the_formatter_gives_each_minute_its_mean_and_its_start():
    payload = struct.pack(">3B5H", 7, 93, 80, 0, 124, 65535, 10_000, 65534)
    beside = {"rh": 46.5, "battery": 80}
    expected = [(307, 0), (247, 12.4), (127, 1000), (67, 6553.4)]
    assert readings("tts", tts(formatted(payload)["data"])) == [
        (age, {"pm25": pm25} | beside) for age, pm25 in expected
    ]
    assert formatted(struct.pack(">3BH", 0, 255, 255, 65535))["data"] == {"interval_s": 60, "readings": []}
    assert formatted(payload[:-1])["errors"]


def test_the_manuals_airtimes_are_right():
    five, ten = 3 + 2 * 5, 3 + 2 * 10
    figures = [
        f"{airtime_s(6, 12):.1f} s, and",
        f"{1000 * airtime_s(five, 7):.0f} ms at SF7 and {airtime_s(five, 12):.2f} s at SF12",
        f"{100 * airtime_s(five, 12) / 300:.2f} % of the time",
        f"SF7 meets ({288 * airtime_s(five, 7):.0f} s)",
        f"at a time ({144 * airtime_s(ten, 8):.0f} s)",
    ]
    assert [figure for figure in figures if figure not in MANUAL] == []
    assert 288 * airtime_s(five, 8) > 30
