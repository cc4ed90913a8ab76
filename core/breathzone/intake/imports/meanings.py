"""The one table of what column names mean. It serves every vendor's files and LoRaWAN decoders' field names.

Patterns match a name's `words`: "PM2_5MCVar" is "pm 2 5 mc var", and "PM2.5 (µg/m³)" is "pm 2 5 ug m 3".
"""

import re
import unicodedata
from functools import lru_cache

LONGEST_NAME = 300


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


_MASS = "(?:pm|mc|mp|mass conc|mass concentration|particulate matter|particulates?|dust|feinstaub)"
QUANTITIES = {
    "pm25": _any(rf"{_MASS} (?:0?2 (?:p )?5|0?25|02)|2 5 (?:um )?{_MASS}|fine particulates?|(?:^|sds |pms |30 )p 2$"),
    "pm1": _any(rf"{_MASS} 0?1|(?:^|pms |30 )p 0$"),
    "pm4": _any(rf"{_MASS} 0?4|(?:^|30 )p 4$"),
    "pm10": _any(rf"{_MASS} 100?|(?:^|sds |pms |30 )p 1$"),
    "rh": _any(
        r"rh|hr %|r?hum|humi|\w*humid\w*|humedad|umid\w*|\w*feuchte|\w*feuchtigkeit|\w*vochtigheid|相对湿度|湿度"
    ),
    "temperature": _any(r"temp|tempc|tempf|temperatur[ea]?|temperatuur|atmp|(?:air|atmo) t|^t [cf]$|温度"),
    "so2": _any(r"so 2|sul(?:f|ph)ur dioxide"),
    "no2": _any(r"no 2|nitrogen dioxide"),
    "co": _any(r"co(?! 2)|carbon monoxide"),
    "o3": _any(r"o 3|ozone"),
}
# Something about a quantity, which is not its value.
DERIVED = _any(
    r"\w{0,2}aqi|aqhi|aqs|iaq|iqa|ica|index|idx|indice|score|category|rating|band|colou?r|now ?cast|who"
    r"|var|variance|sd|std ?dev|stdev|deviation|sigma|cv|uncertainty|err|error|diff|delta|ratio|percentile"
    r"|(?<!\d )min|minimum|max|maximum|peak|high|low(?! cost)|sum|total|cumulative|sampled|dose|twa|stel"
    r"|rolling|moving|running|(?:two|three|six|eight|twelve) hours?|daily|weekly|monthly|annual"
    r"|forecast|predicted|prediction|pred|lag"
    r"|flags?|qc|qa|valid|validity|status|confidence|coverage|completeness|units?$|limit|threshold|alarm|alert"
    r"|offset|target|set ?point|dew|dewpoint|abs|absolute|specific|feels|cpu|pcb|board|battery|soil|coarse"
)
COUNTED = _any(r"counts?|cnt|nc|num|numb|number|pcs|pn|pnc|particles|#|dl|l|ml|cc|cm 3|ft 3|cu ft|anzahl")
OTHER_UNIT = _any(r"ppm|ppb|ng|parts per|mv|volts?|voltage|adc")
PERCENT = _any(r"%|percent|pct")
MICROGRAMS = _any(r"ugm?|mcg|micrograms?")
MILLIGRAMS = _any(r"mgm?|milligrams?")
FAHRENHEIT = _any(r"f|degf|tempf|fahrenheit")
CELSIUS = _any(r"c|degc|tempc|celsius|centigrade")
KELVIN = _any(r"k|kelvin")
# Among several columns of one quantity, these yield to the others.
CORRECTED = _any(r"cal|calib|calibrated|corr|corrected|compensated|adjusted|epa|lrapa")
CF_1 = _any(r"cf 1|cf|standard|std")
SECONDARY = _any(r"ref|reference|alt|smoothed|filtered|median")
ATMOSPHERIC = _any(r"atm|atmospheric|env|ae")
CHANNEL_B = _any(r"(?:atm|cf 1) b")
CHANNEL_A = _any(r"(?:atm|cf 1) a")
_WINDOW = _any(r"(\d+) (?:(m|min|mins|minutes?)|(h|hr|hrs|hours?|hourly)|d|days?|weeks?)")

TIME = _any(
    r"time|date|datetime\w*|timestamp|ts|epoch|unix|unixtime|utc|gmt|created|recorded|measured|observed"
    r"|last (?:changed|updated|seen)|(?:start|end) of period|datum|zeit|uhrzeit|zeitstempel|zeitpunkt|fecha|hora"
    r"|heure|horodatage|data|ora|tijd|tid|dato|时间|日期|日時"
)
DURATION = _any(r"elapsed|duration|uptime|runtime")
LESSER_TIME = _any(r"end|stop|to|updated|modified|received|uploaded|inserted|exported|server|change|session|boot")
UNIX_TIME = _any(r"epoch|unix|unixtime|utc")
ZONE = _any(r"^(?:time ?zone|tz|utc offset)$")
TIME_PARTS = {
    "year": _any(r"^(?:year|yr|yyyy)$"),
    "month": _any(r"^(?:month|mon|mo)$"),
    "day": _any(r"^(?:day|dd)$"),
    "hour": _any(r"^(?:hour|hr|hh|hora|heure|stunde)$"),
    "minute": _any(r"^(?:minute|min)s?$"),
    "second": _any(r"^(?:second|sec|ss)s?$"),
}

# A long file has a row for each value, and says in another column what the value is.
LABEL = _any(
    r"^(?:(?:parameter|pollutant|variable|measurement|metric|species|field|entity|measure)(?: name| id| type)?)$"
    r"|^(?:type|name|sensor|sensor name|sensor type|key)$"
)
VALUE = _any(r"^(?:\d+ )?(?:raw |sample |measurement )?(?:value|state|measurement|reading|conc|concentration)$")
UNIT = _any(r"^(?:\w+ )?units?(?: of measure\w*)?$")
DEVICE = _any(
    r"^(?:(?:device|sensor|monitor|station|node|instrument|datasource|logger)"
    r"(?: ?(?:id|uuid|index|name|label|alias|code|no|number))?"
    r"|(?:device |sensor )?serial ?(?:no|number)?|sn|mac|mac address|dev ?eui|imei)$"
)
# One wearer passes through many places, so these mean several devices only if their rows interleave.
PLACE = _any(r"^(?:(?:site|location|room|city|source|unit|participant|user)(?: ?(?:id|name|num|code))?|id|name|poc)$")
INTERVAL = _any(r"^interval s$")

_SERIAL = re.compile(r"(?<![^\W_])[0-9A-Fa-f]{12,}(?![^\W_])")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[a-z]+|\d+|[#%]|[^\W\da-z_]+")


@lru_cache(maxsize=8192)
def words(name: str) -> str:
    """Return a name's words in lower case, without accents, punctuation or serial numbers."""
    plain = unicodedata.normalize("NFKD", _SERIAL.sub(" ", name[:LONGEST_NAME])).replace("μ", "u")
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    # A spreadsheet's upper case turns µg into a Greek capital mu, which only looks like the M of milligrams.
    return " ".join(_WORD.findall(_CAMEL.sub(" ", plain.replace("\u039c", "U")).lower()))


@lru_cache(maxsize=8192)
def quantity_named(name: str) -> str | None:
    """Return the quantity that a name speaks of, whether or not the column holds its value."""
    return next((quantity for quantity, pattern in QUANTITIES.items() if pattern.search(words(name))), None)


def _without_sizes(description: str) -> str:
    """Take out the numbers that are part of a name or unit: "PM2.5 min" is a minimum, and "5 min" a time."""
    return re.sub(r"\b(?:pm (?:[24] (?:p )?[05]|10? 0|\d+)|2 p 5|m 3|cf 1|[ns]o 2|o 3)\b", "x", description)


def window_s(description: str) -> int:
    """Return the averaging time in a description's words, or 0."""
    found = _WINDOW.search(_without_sizes(description))
    return int(found[1]) * (60 if found[2] else 3600 if found[3] else 86400) if found else 0


def objection(quantity: str, description: str) -> str | None:
    """Say why a column with these words does not hold the quantity's value."""
    if window_s(description) > 3600:
        return "an average over several hours"
    if DERIVED.search(_without_sizes(description)):
        return "an index or a statistic"
    if quantity in ("rh", "temperature"):
        return "a mass" if quantity == "rh" and re.search(r"\bg (?:m 3|kg)\b", description) else None
    if COUNTED.search(description) and not (MICROGRAMS.search(description) or MILLIGRAMS.search(description)):
        return "a particle count"
    if re.search(r"\b2 5 (?:to |pm )*10\b(?! m)|\b10 (?:pm )?2 5\b", description):
        return "the coarse fraction"
    return "not in µg/m³" if OTHER_UNIT.search(description) or PERCENT.search(description) else None


def rank(quantity: str, description: str) -> tuple[bool, ...]:
    """Order the columns of one quantity: the lowest is the sensor's own value, which the service calibrates."""
    return (
        bool(CORRECTED.search(description)),
        bool(SECONDARY.search(description)),
        window_s(description) > 0,
        bool(CF_1.search(description)),
        not ATMOSPHERIC.search(description),
        quantity == "temperature" and bool(FAHRENHEIT.search(description)),
    )


def best(quantity: str, descriptions: list[str]) -> list[int]:
    """Return the positions of the descriptions that have the best claim to a quantity. Several mean a tie."""
    ranks = {at: rank(quantity, text) for at, text in enumerate(descriptions) if not objection(quantity, text)}
    lowest = min(ranks.values(), default=None)
    tied = [at for at in ranks if ranks[at] == lowest]
    # PurpleAir's unmarked column is its first laser or the mean of both. A and B alone are a real tie.
    unmarked = [at for at in tied if not (CHANNEL_A.search(descriptions[at]) or CHANNEL_B.search(descriptions[at]))]
    tied = unmarked or tied
    if quantity == "pm10":  # Plantower libraries drop the point: beside pm100, pm10 is PM1.0.
        return [at for at in tied if "pm 100" in descriptions[at]] or tied
    return tied
