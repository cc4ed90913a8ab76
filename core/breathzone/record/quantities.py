"""Everything that a reading can measure. To add a quantity, append it here and give it a name in the vocabulary."""

from typing import TYPE_CHECKING, Literal, NamedTuple

MASS = "µg/m³"
MAX_PM25_UGM3 = 50_000
# A sensor that is zeroed in clean air scatters to both sides. Dropping the lower half would raise its mean.
LOWEST_NOISE_UGM3 = -20
ERROR_CODE = -1


class Quantity(NamedTuple):
    unit: str
    low: float
    high: float


QUANTITIES = {
    "pm25": Quantity(MASS, 0, MAX_PM25_UGM3),
    "rh": Quantity("%", 0, 100),
    "temperature": Quantity("°C", -90, 100),
    # Stored blocks name the rest by their place here, so none may be moved or removed.
    "pm1": Quantity(MASS, 0, 5e4),
    "pm4": Quantity(MASS, 0, 1e5),
    "pm10": Quantity(MASS, 0, 1e5),
    "so2": Quantity(MASS, 0, 1e5),
    "no2": Quantity(MASS, 0, 1e5),
    "co": Quantity(MASS, 0, 1e7),  # It is counted in milligrams at levels that people survive.
    "o3": Quantity(MASS, 0, 1e5),
    "co2": Quantity("ppm", 0, 1e6),
    "battery": Quantity("%", 0, 100),
    "motion": Quantity("true or false", 0, 1),
}
# Every stored reading has room for the first three. The others take room only where a device reports them.
BASICS, EXTRAS = tuple(QUANTITIES)[:3], tuple(QUANTITIES)[3:]
# These change slowly enough for a value that was sent apart to serve the readings around it.
SLOW_QUANTITIES = ("rh", "temperature", "co2", "battery")
TIMING = ("time", "age_s", "interval_s")

if TYPE_CHECKING:
    ReadingField = str
else:
    ReadingField = Literal[*TIMING, *QUANTITIES]
