"""Load what is needed to calibrate a batch of devices."""

from dataclasses import dataclass

import numpy as np

from breathzone.kit.arrays import Doubles, Ints
from breathzone.kit.times import END_MINUTE
from breathzone.record.calibrations.equations import EPA_HIGHEST_RAW, METHODS, Corrections
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects

# A fit's pairs are means over longer periods, which single minutes of the same air pass a little.
RANGE_MARGIN = 1.2

_VERSIONS = f"""
SELECT place - 1, coalesce(first_minute(start), 0), coalesce(first_minute("end"), {END_MINUTE}), version,
    array_position($3::text[], method::text) - 1, coalesce(interval_s, 0),
    floor, coalesce(ceiling, 'NaN'),
    CASE method WHEN 'epa' THEN {EPA_HIGHEST_RAW} ELSE coalesce(highest_raw * {RANGE_MARGIN}, 'Infinity') END,
    coalesce(kappa, 0), coalesce(slope, 0), coalesce(rh_slope, 0), coalesce(intercept, 0)
FROM {BATCH},
    LATERAL (
        SELECT interval_s, floor, ceiling FROM devices WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0
    ) AS device,
    LATERAL (SELECT * FROM calibrations WHERE tenant_id = batch.tenant_id AND device_id = batch.id OFFSET 0) AS dated
ORDER BY version
"""


@dataclass(frozen=True, slots=True)
class CalibrationTable:
    """Every calibration of a batch of devices, lowest version first, with its device's interval and range."""

    start_keys: Ints
    end_keys: Ints
    versions: Ints
    intervals_s: Ints
    floors: Doubles
    ceilings: Doubles  # NaN where it is not known
    range_ends: Doubles  # the raw level above which the calibration is a guess
    corrections: Corrections

    def choose(self, minute_keys: Ints) -> Ints:
        """Return the row that applies to each of these sorted minutes."""
        chosen = np.empty(len(minute_keys), np.int64)
        starts, ends = np.searchsorted(minute_keys, [self.start_keys, self.end_keys]).tolist()
        for row, (start, end) in enumerate(zip(starts, ends, strict=True)):
            chosen[start:end] = row
        return chosen


async def load_calibrations(connection: Connection, devices: Subjects) -> CalibrationTable:
    found = await connection.fetch(_VERSIONS, devices.tenant_ids, devices.ids, METHODS)
    columns = list(zip(*found, strict=True)) or [()] * 13
    slots, starts, ends, versions, methods, intervals = np.array(columns[:6], np.int64)
    floors, ceilings, range_ends, *coefficients = np.array(columns[6:], np.float64)
    start_keys, end_keys = slots * END_MINUTE + starts, slots * END_MINUTE + ends
    corrections = Corrections(methods, *coefficients)
    return CalibrationTable(start_keys, end_keys, versions, intervals, floors, ceilings, range_ends, corrections)
