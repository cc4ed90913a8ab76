"""Held-out error of `POST /devices/{id}/calibrations/fit` on real co-locations, beside ordinary least squares.

    python -m benchmarks.calibration_fit FOLDER [DATA_DIR]

FOLDER holds CSV files, gzipped or not, with `time`, `pm25`, `rh` and `ref_pm25`. The sensors of a file that has a
`sensor` column are laid end to end, so its later half is sensors that the fit has not seen. DATA_DIR is that of a
running `breathzone serve`; without it, one is started.
"""

import sys
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import polars as pl

from tests.support.client import DAY, Wearer, iso
from tests.support.stack import Stack, running_stack

COLUMNS = ("raw", "epa", "least_squares", "fit")


def read_set(path):
    """Keep the rows that every method can use."""
    table = (
        pl.read_csv(path, infer_schema_length=None).drop_nulls(["pm25", "rh", "ref_pm25"]).filter(pl.col("pm25") >= 0)
    )
    times = table["time"].str.to_datetime(time_zone="UTC").dt.epoch("s")
    if "sensor" in table.columns:
        times += table["sensor"].rle_id().cast(pl.Int64) * (times.max() - times.min() + DAY)
    return table.with_columns(time=times)


def least_squares_error(table):
    half, reference = len(table) // 2, table["ref_pm25"].to_numpy()
    terms = np.column_stack([table["pm25"], table["rh"], np.ones(len(table))])
    coefficients = np.linalg.lstsq(terms[:half], reference[:half])[0]
    return float(np.abs(np.maximum(terms[half:] @ coefficients, 0) - reference[half:]).mean())


def errors_of(tenant, table):
    wearer = Wearer(tenant)
    wearer.send(table.select("time", "pm25", "rh").to_dicts())
    reference = [{"time": iso(time), "pm25": pm25} for time, pm25 in table.select("time", "ref_pm25").rows()]
    fit = tenant.post(f"/devices/{wearer.device_id}/calibrations/fit", {"reference": reference})
    assert fit["pairs"] == len(table), (fit["pairs"], len(table))
    errors = {method: fit["held_out"][method]["mae"] for method in ("raw", "epa", "fit")}
    return errors | {"least_squares": least_squares_error(table), "concerns": fit["concerns"]}


def score(stack, folder):
    """Return each set's mean absolute errors on its later half, in µg/m³."""
    tenant = stack.admin.new_tenant()
    return {path.name.split(".")[0]: errors_of(tenant, read_set(path)) for path in sorted(folder.glob("*.csv*"))}


def main(folder, data_dir=None):
    with nullcontext(Stack(Path(data_dir))) if data_dir else running_stack() as stack:
        sets = score(stack, Path(folder))
    mean = {column: np.mean([errors[column] for errors in sets.values()]) for column in COLUMNS}
    print(f"{'set':20}", *(f"{column:>14}" for column in COLUMNS))
    for name, errors in (sets | {"mean": mean}).items():
        print(f"{name:20}", *(f"{errors[column]:14.2f}" for column in COLUMNS), *errors.get("concerns", []))
    if mean["fit"] > mean["least_squares"] or any(errors["fit"] >= errors["raw"] for errors in sets.values()):
        sys.exit("The fit must match least squares on average, and beat raw on every set.")


if __name__ == "__main__":
    main(*sys.argv[1:])
