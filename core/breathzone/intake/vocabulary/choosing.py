"""Among the columns or fields that speak of a quantity, find the one that holds the sensor's own value."""

import re
from collections.abc import Container, Sequence

from breathzone.intake.vocabulary import units
from breathzone.intake.vocabulary.names import QUANTITY_NAMES, any_of

# A laser that reads nothing while its twin reads this much is dead. It is the US EPA's limit for two that agree.
LIVE_LASER_UGM3 = 5
_FINEST, PM1, PM10 = ("0 3", "03"), ("1", "1 0", "01"), ("10", "10 0")

# Something about a quantity, which is not its value.
DERIVED = any_of(
    r"\w{0,2}aqi|aqhi|aqs|iaq|iqa|ica|index|idx|indice|score|category|rating|band|colou?r|now ?cast|who"
    r"|var|variance|sd|std ?dev|stdev|deviation|sigma|cv|uncertainty|err|error|diff|delta|ratio|percentile"
    r"|(?<!\d )min|minimum|max|maximum|peak|high|low(?! cost)|sum|total|cumulative|sampled|dose|twa|stel"
    r"|rolling|(?<=\w )(?<!is )moving|moving(?= \w)|running|(?:two|three|six|eight|twelve) hours?"
    r"|daily|weekly|monthly|annual|forecast|predicted|prediction|pred|lag"
    r"|flags?|qc|qa|valid|validity|status|confidence|coverage|completeness|units?$|limit|threshold|alarm|alert"
    r"|offset|target|set ?point|dew|dewpoint|abs|absolute|specific|feels|soil|coarse"
)
_LABELLING = any_of(r"(?:id|uuid|serial|serial (?:no|number)|model|name|type|method|code|version|firmware)$")
_OF_THE_DEVICE = any_of(r"cpu|mcu|chip|^esp 32|pcb|board|battery|batt?|device temperature")
_COUNTED = any_of(r"counts?|cnt|nc|num|numb|number|pcs|pn|pnc|particles|#|dl|l|ml|cc|cm 3|ft 3|cu ft|anzahl")
# "g/m³" is not among these: it is what is left of "µg/m³" after a wrong encoding.
_OTHER_SCALE = any_of(r"ppm|ppb|ng|parts per|x 10+|tenths|0 0?1 [um]gm?|[um]g (?:ft 3|cu ft|l)")
_SIGNAL = any_of(r"mv|v(?! \d)|volts?|millivolts?|voltage|adc|mah|k?ohms?|resistance")
# A gas sensor's working and auxiliary electrodes. Of particles, "ae" is Plantower's "atmospheric environment".
_ELECTRODE = any_of(r"we|ae|w|wrk|working|aux|auxiliary|electrode|op [12]")
_ESTIMATED = any_of(r"e co 2|eq|equivalent|estimated")
# Among several of one quantity, these yield to the others.
CORRECTED = any_of(r"cal|calib|calibrated|corr|corrected|compensated|adjusted|epa|lrapa")
_CF_1 = any_of(r"cf 1|cf|standard|std|sp ug")
_SECONDARY = any_of(r"ref|reference|alt|smoothed|filtered|median")
_ELSEWHERE = any_of(r"outdoors?|outside|nearest|city|ref|reference")
OTHER_AIR = any_of(rf"{_ELSEWHERE.pattern}|ambient|station")
_ATMOSPHERIC = any_of(r"atm|atmospheric|env|ae")
_CHANNEL = any_of(r"(?:ch|channels?|laser|slot) [ab12]|[ab]")
_NEUTRAL = any_of(
    r"\||%|0|ug|mg|ugm|m|3|ppm|deg|c|f|celsius|fahrenheit|percent|rel|relative|air|level|value|raw|mass|conc"
    r"|concentration|mean|avg|average"
)
_WINDOW = any_of(r"(\d+) (?:(m|min|mins|minutes?)|(h|hr|hrs|hours?|hourly)|d|days?|weeks?)")
_SIZE = any_of(r"[0-9]{1,2}(?: [0-9])?")


def _without_sizes(description: str) -> str:
    """Take out the numbers that are part of a name or unit: "PM2.5 min" is a minimum, and "5 min" a time."""
    return re.sub(r"\b(?:(?:pm|matter) (?:[24] (?:p )?[05]|10? 0|\d+)|2 p 5|m 3|cf 1|[cns]o 2|o 3)\b", "x", description)


def window_s(description: str) -> int:
    """Return the averaging time in a description, or 0."""
    found = _WINDOW.search(_without_sizes(description))
    return int(found[1]) * (60 if found[2] else 3600 if found[3] else 86400) if found else 0


def states_mass(description: str) -> bool:
    return bool(units.MICROGRAMS.search(description) or units.MILLIGRAMS.search(description))


def objection(quantity: str, description: str) -> str | None:
    """Say why something with this description does not hold the quantity's value."""
    if window_s(description) > 3600:
        return "an average over several hours"
    if DERIVED.search(_without_sizes(description)):
        return "an index or a statistic"
    if _LABELLING.search(description.partition(" | ")[0]):
        return "a label"
    if quantity in ("rh", "temperature"):
        if _OF_THE_DEVICE.search(description):
            return "not of the air"
        return "a mass" if quantity == "rh" and re.search(r"\bg (?:m 3|kg)\b", description) else None
    is_particles = quantity.startswith("pm")
    is_signal = _SIGNAL.search(description) or (not is_particles and _ELECTRODE.search(description))
    if is_signal and not states_mass(description):
        return "an electrical signal"
    if _COUNTED.search(description) and not states_mass(description):
        return "a particle count" if is_particles else "a count"
    if quantity == "co2":
        return "not measured in ppm" if states_mass(description) or _ESTIMATED.search(description) else None
    if quantity in ("battery", "motion"):
        return None
    if re.search(r"\b2 5 (?:to |pm )*10\b(?! m)|\b10 (?:pm )?2 5\b", description):
        return "the coarse fraction"
    return "not in µg/m³" if _OTHER_SCALE.search(description) or units.PERCENT.search(description) else None


def of_size(spellings: Sequence[str], description: str, others: Container[str]) -> str | None:
    """Find among `others` the description that differs from this one only by its size of particle."""
    places = list(_SIZE.finditer(description))
    wanted = (description[: at.start()] + size + description[at.end() :] for at in places for size in spellings)
    return next((other for other in wanted if other in others), None)


def are_counts(pm1: float, pm25: float, pm10: float) -> bool:
    """Each mass includes the finer ones, so it grows with size. Counts fall steeply."""
    return pm1 > 1.5 * pm25 > 1.5**2 * pm10


def best(quantity: str, descriptions: Sequence[str], neighbours: Container[str]) -> list[int]:
    """Return the positions of the descriptions that have the best claim to a quantity. Several mean a tie."""
    tied = _first_rank(quantity, descriptions)
    if quantity == "pm10":  # Plantower libraries drop the point: beside pm100, pm10 is PM1.0.
        tied = [at for at in tied if "pm 100" in descriptions[at]] or tied
    # Sensors count particles of 0.3 µm and seldom weigh them, so a family of names with that size is of counts.
    tied = [at for at in tied if not of_size(_FINEST, descriptions[at], neighbours)] or tied
    # An unmarked name is a sensor's first laser or the mean of both. A and B alone are a real tie.
    tied = [at for at in tied if not _CHANNEL.search(descriptions[at])] or tied
    return [at for at in tied if _is_plain(quantity, descriptions[at])] or tied


def is_second_choice(quantity: str, description: str) -> bool:
    """Say whether it would yield to the sensor's own value, for a name that comes with no rival."""
    is_reworked = window_s(description) or any(one.search(description) for one in (CORRECTED, _SECONDARY, _CF_1))
    return bool(_ELSEWHERE.search(description) or (quantity.startswith("pm") and is_reworked))


def is_laser(quantity: str, description: str) -> bool:
    return quantity.startswith("pm") and bool(_CHANNEL.search(description)) and not objection(quantity, description)


def is_twin(quantity: str, description: str, chosen: str) -> bool:
    """Say whether it is one laser's value of the same kind as the chosen one."""
    own, other = (_CHANNEL.sub("", text) for text in (description, chosen))
    is_alike = own.split() == other.split() or (_is_plain(quantity, own) and _is_plain(quantity, other))
    return is_alike and is_laser(quantity, description)


def _first_rank(quantity: str, descriptions: Sequence[str]) -> list[int]:
    ranks = {at: _rank(quantity, text) for at, text in enumerate(descriptions) if not objection(quantity, text)}
    lowest = min(ranks.values(), default=None)
    return [at for at in ranks if ranks[at] == lowest]


def _rank(quantity: str, description: str) -> tuple[bool, ...]:
    """The lowest is the sensor's own value, which the service calibrates."""
    return (
        bool(CORRECTED.search(description)),
        bool(_SECONDARY.search(description)),
        window_s(description) > 0,
        bool(_CF_1.search(description)),
        not _ATMOSPHERIC.search(description),
        quantity == "temperature" and bool(units.FAHRENHEIT.search(description) or units.KELVIN.search(description)),
    )


def _is_plain(quantity: str, description: str) -> bool:
    """Say whether it names only the quantity and a unit, as "PM2.5 (µg/m³)" does and "Outdoor PM2.5" does not."""
    return not _NEUTRAL.sub("", QUANTITY_NAMES[quantity].sub("", description)).strip()
