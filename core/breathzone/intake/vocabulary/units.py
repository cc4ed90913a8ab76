"""Which unit some values are in, by what their description says or else by what air can be."""

from typing import NamedTuple

import numpy as np

from breathzone.intake.vocabulary.names import any_of
from breathzone.kit.arrays import Doubles
from breathzone.record.quantities import MASS, QUANTITIES

PERCENT = any_of(r"%|percent|percentage|pct")
MICROGRAMS = any_of(r"ugm?|mcg|micrograms?")
MILLIGRAMS = any_of(r"mgm?|milligrams?")
FAHRENHEIT = any_of(r"f|degf|tempf|fahrenheit")
CELSIUS = any_of(r"c|degc|tempc|celsius|centigrade")
KELVIN = any_of(r"k|tempk|kelvin")
TEMPERATURES = (CELSIUS, FAHRENHEIT, KELVIN)

TRUTHS = dict.fromkeys(["true", "yes", "on"], 1) | dict.fromkeys(["false", "no", "off"], 0)

_HOTTEST_AIR_C = 55
_AIR_K = (200, 350)
_ONE_CELL_VOLTS = (2, 4.5)


class Unit(NamedTuple):
    """Times `factor`, plus `offset`, gives the service's unit. A `factor` of NaN means that nothing does."""

    name: str
    factor: float = 1
    offset: float = 0


class Spread(NamedTuple):
    """The least, the median and the most of some values, and whether they are all whole numbers."""

    low: float
    typical: float
    high: float
    is_whole: bool

    @classmethod
    def of(cls, values: Doubles) -> "Spread":
        return cls(values.min(), float(np.median(values)), values.max(), bool((values % 1 == 0).all()))


OURS = Unit("")
DEGREES_F = Unit("°F", 5 / 9, -160 / 9)
CELL_VOLTS = Unit("volts", float("nan"))
MG = Unit("mg/m³", 1000)


def unit_of(quantity: str, description: str, values: Spread) -> Unit:
    if quantity == "rh":
        is_fraction = values.low >= 0 and values.high <= 1 and not values.is_whole
        return Unit("a fraction of 1", 100) if is_fraction else OURS
    if quantity == "temperature":
        return _temperature_unit(description, values.typical)
    if quantity == "battery" and not PERCENT.search(description) and not values.is_whole:
        if _ONE_CELL_VOLTS[0] <= values.typical <= _ONE_CELL_VOLTS[1]:
            return CELL_VOLTS
        return Unit("a fraction of 1", 100) if values.high <= 1 else OURS
    return MG if QUANTITIES[quantity].unit == MASS and MILLIGRAMS.search(description) else OURS


def _temperature_unit(description: str, typical: float) -> Unit:
    if CELSIUS.search(description):
        return OURS
    if FAHRENHEIT.search(description):
        return DEGREES_F
    if KELVIN.search(description) or _AIR_K[0] < typical < _AIR_K[1]:
        return Unit("kelvin", 1, -273.15)
    return DEGREES_F if typical > _HOTTEST_AIR_C else OURS
