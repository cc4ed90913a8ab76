"""How often `stuck` and `spike` fire in sound recordings, and whether they catch faults that are planted in them.

    python -m benchmarks.stuck FOLDER

FOLDER holds CSV files, gzipped or not, with `time` and `pm25` by the minute.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from tests.record.flagging import episodes, timelines_of

# The flag that each should raise, its length in minutes, and the value given the series' own at that place.
FAULTS = {
    "frozen at 37 for 2 hours": ("stuck", 120, lambda _: 37),
    "frozen at its last value for a day": ("stuck", 1440, lambda last: last),
    "0 for a day": ("stuck", 1440, lambda _: 0),
    "one reading of 43,521": ("spike", 1, lambda _: 43_521),
}


def main(folder):
    chance, false_alarms, caught = np.random.default_rng(0), {"stuck": [], "spike": []}, {name: [] for name in FAULTS}
    for path in sorted(Path(folder).glob("*.csv*")):
        table = pl.read_csv(path, infer_schema_length=None).drop_nulls("pm25")
        times_s = table["time"].str.to_datetime(time_zone="UTC").dt.epoch("s").to_numpy()
        levels = table["pm25"].cast(pl.Float64).to_numpy()
        codes = {code for code, *_ in episodes(timelines_of(times_s, levels))}
        for code, raised in false_alarms.items():
            raised.append(code in codes)
        for name, (code, length, value) in FAULTS.items():
            if len(levels) > length + 2:
                planted, start = levels.copy(), chance.integers(1, len(levels) - length)
                planted[start : start + length] = value(levels[start - 1])
                minute, found = times_s[start] // 60, episodes(timelines_of(times_s, planted))
                caught[name].append(any(each == code and first <= minute < end for each, first, end, _ in found))
    for code, raised in false_alarms.items():
        print(f"{code} in sound series: {sum(raised)} of {len(raised)}")
    for name, found in caught.items():
        print(f"{name}: caught in {sum(found)} of {len(found)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
