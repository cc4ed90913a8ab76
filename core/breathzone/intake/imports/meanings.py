"""What the names of columns mean that only files have. The rest is in the vocabulary."""

from breathzone.intake.vocabulary.names import any_of

UNIX_TIME = any_of(r"epoch|unix|unixtime|utc")
ZONE = any_of(r"^(?:time ?zone|tz|utc offset)$")
TIME_PARTS = {
    "year": any_of(r"^(?:year|yr|yyyy)$"),
    "month": any_of(r"^(?:month|mon|mo)$"),
    "day": any_of(r"^(?:day|dd)$"),
    "hour": any_of(r"^(?:hour|hr|hh|hora|heure|stunde|hour (?:ending|beginning))$"),
    "minute": any_of(r"^(?:minute|min)s?$"),
    "second": any_of(r"^(?:second|sec|ss)s?$"),
}
DEVICE = any_of(
    r"^(?:(?:device|sensor|monitor|station|node|instrument|datasource|logger)"
    r"(?: ?(?:id|uuid|index|name|label|alias|code|no|number))?"
    r"|(?:device |sensor )?serial ?(?:no|number)?|sn|mac|mac address|dev ?eui|imei)$"
)
# One wearer passes through many places, so these mean several devices only if their rows interleave.
PLACE = any_of(r"^(?:(?:site|location|room|city|source|unit|participant|user)(?: ?(?:id|name|num|code))?|id|name|poc)$")
ONLY_A_UNIT = any_of(r"(?:(?:[um]g m 3|[um]gm 3|pp[mb]|%|deg|[cfk]|avg|average|mean) ?)+")

END = any_of(r"end|ending|ended|stop|until|to$|ende|bis|fin")
TIMES_END = any_of(
    r"(?:hour|period|interval|time) ending|end of (?:the |each )?(?:\w+ )?(?:hour|period|interval)"
    r"|time ?stamps? (?:at )?end"
)
CHANGED = any_of(r"last changed|changed at|change time|time of change")
