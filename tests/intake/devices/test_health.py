import pytest

from tests.support.client import DAY, HOUR, T0, iso, steady, this_minute


def health(wearer, **query):
    return wearer.tenant.get(f"/devices/{wearer.device_id}/health", **query)


def test_a_device_is_never_seen_then_silent_then_reporting(wearer):
    assert health(wearer).items() >= {"state": "never_seen", "last_seen_at": None, "coverage": 0}.items()
    wearer.send(steady(T0, 30, 5))
    assert health(wearer, at=iso(T0 + 9 * DAY)).items() >= {"state": "silent", "last_seen_at": iso(T0 + 1740)}.items()
    assert health(wearer, at=iso(T0 + HOUR), hours=1)["coverage"] == 0.5
    minute = this_minute()
    wearer.send(steady(minute, 1, 5))
    assert health(wearer).items() >= {"state": "reporting", "last_seen_at": iso(minute)}.items()


@pytest.mark.parametrize(
    ("readings", "codes"),
    [
        (steady(T0, 90, 7), ["stuck"]),
        (steady(T0, 90, 0), []),
        (steady(T0, 20, 8) + steady(T0 + 1200, 5, 800) + steady(T0 + 1500, 50, 8), []),
        (steady(T0, 2, 1000), ["saturated"]),
        (steady(T0, 2, 9, rh=92), ["very_humid"]),
    ],
    ids=["stuck", "clean air", "cooking", "saturated", "humid"],
)
def test_flags(wearer, readings, codes):
    wearer.send(readings)
    assert [flag["code"] for flag in health(wearer, at=iso(T0 + 2 * HOUR))["flags"]] == codes
