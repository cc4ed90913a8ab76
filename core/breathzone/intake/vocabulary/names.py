"""What names mean, in every way in: files' columns, decoders' fields, JSON keys and MQTT topics.

Patterns match a name's `words`: "PM2_5MCVar" is "pm 2 5 mc var", and "PM2.5 (µg/m³)" is "pm 2 5 ug m 3". A
description is the words of a name together with those of its unit and its group.
"""

import re
import unicodedata
from functools import lru_cache

LONGEST_NAME = 300
LONGEST_UNIT = 40


def any_of(pattern: str) -> re.Pattern[str]:
    """Match whole words only."""
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


_MASS = "(?:pm|mc|mp|mass conc|mass concentration|particulate matter|particulates?|dust|feinstaub)(?: (?:ae|sp) ug)?"
QUANTITY_NAMES = {
    "pm25": any_of(rf"{_MASS} (?:0?2 (?:p )?5|0?25|02)|2 5 (?:um )?{_MASS}|fine particulates?|(?:^|sds |pms |30 )p 2$"),
    "pm1": any_of(rf"{_MASS} 0?1|(?:^|pms |30 )p 0$"),
    "pm4": any_of(rf"{_MASS} 0?4|(?:^|30 )p 4$"),
    "pm10": any_of(rf"{_MASS} 100?|(?:^|sds |pms |30 )p 1$"),
    "rh": any_of(
        r"rh|hr %|r?hum|humi|\w*humid\w*|humedad|umid\w*|\w*feuchte|\w*feuchtigkeit|\w*vochtigheid|相对湿度|湿度"
    ),
    "temperature": any_of(r"temp|temp[cfk]|temperatur[ea]?|temperatuur|atmp|(?:air|atmo) t|^t [cfk]$|温度"),
    "so2": any_of(r"so 2|sul(?:f|ph)ur dioxide"),
    "no2": any_of(r"no 2|nitrogen dioxide"),
    "co": any_of(r"co(?! 2)|carbon monoxide"),
    "o3": any_of(r"o 3|ozone"),
    "co2": any_of(r"r?co 2|carbon dioxide|kohlendioxid"),
    "battery": any_of(r"battery|batt?|batterie|bateria|akku"),
    "motion": any_of(r"motion|movement|moved|^(?:is )?moving$"),
}
TIME = any_of(
    r"time|date|datetime\w*|timestamp|ts|epoch|unix|unixtime|utc|gmt|created|recorded|measured|observed"
    r"|last (?:changed|updated|seen)|(?:start|end) of period|(?:period|interval|hour) (?:start|begin|end)\w*"
    r"|datum|zeit|uhrzeit|zeitstempel|zeitpunkt|fecha|hora"
    r"|heure|horodatage|data|ora|tijd|tid|dato|时间|日期|日時"
)
TIME_FIELD = any_of(r"^(?:time|time ?stamp|ts|date ?time|measured at)$")
_WITH_TIME = any_of(
    r"at|on|of|stamp|local|iso|8601|rfc|3339|str|string|s|secs?|seconds|ms|millis|milliseconds|us|ns"
    r"|samples?|sampled|sampling|reading|measurement|observation|event|rtc"
)
DURATION = any_of(r"elapsed|duration|uptime|runtime")
LESSER_TIME = any_of(
    r"end|ending|stop|to|updated|modified|received|uploaded|inserted|exported|server|change|session|boot"
)
INTERVAL = any_of(r"^interval s$")
AGE = any_of(r"^(?:age|age s|seconds ago)$")

# A long file, or a list of pairs, has an entry for each value, and says beside it what the value is.
LABEL = any_of(
    r"^(?:(?:parameter|pollutant|variable|measurement|metric|species|field|entity|measure)(?: name| id| type)?)$"
    r"|^(?:type|name|sensor|sensor name|sensor type|value type|key|label)$"
)
VALUE = any_of(r"^(?:\d+ )?(?:raw |sample |measurement )?(?:value|state|measurement|reading|conc|concentration)$")
UNIT = any_of(r"^(?:\w+ ){0,3}units?(?: of measure\w*)?$")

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
    """Return the quantity that a name speaks of, whether or not it holds its value."""
    return next((quantity for quantity, pattern in QUANTITY_NAMES.items() if pattern.search(words(name))), None)


def is_time_name(name: str) -> bool:
    return bool(TIME.search(words(name))) and not quantity_named(name) and not DURATION.search(words(name))


def is_time_of_reading(name: str) -> bool:
    """Say whether a field's name has only words of time, as "created_at" has and "calibration_date" has not."""
    rest = _WITH_TIME.sub("", TIME.sub("", words(name)))
    return is_time_name(name) and not rest.strip() and not LESSER_TIME.search(words(name))


def listed(names: list[str], most: int = 12) -> str:
    """Quote a few of a sender's own words for a message."""
    return ", ".join(f'"{name[:80]}"' for name in names[:most]) + (" and more" if len(names) > most else "")
