import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone.intake.senders.decoding import decode
from breathzone.intake.senders.formats import UnreadableMessageError, open_message
from breathzone.intake.vocabulary.nesting import NoReadingError
from breathzone.record.readings.screening import Rejection, screen
from tests.intake.senders.messages import SENT, SENT_S, airrohr, chirpstack, tts

NOW_S = SENT_S + 40


def opened(sender, message):
    return open_message(sender, json.dumps(message).encode())


def readings(sender, message, field_map=None, interval_s=None):
    """Return each reading's seconds before the uplink, and the values that it has."""
    envelope = opened(sender, message).with_mapped(field_map or {})
    found = decode(
        envelope, field_map or {}, interval_s, envelope.time.timestamp() if envelope.time else NOW_S
    ).readings
    values = [{k: round(v, 3) for k, v in msgspec.structs.asdict(one).items() if v is not None} for one in found]
    return [(round(SENT_S - one.pop("time"), 2), one) for one in values]


@pytest.mark.parametrize("wrap", [tts, chirpstack])
@pytest.mark.parametrize(
    "decoded",
    [
        {"pm2_5": 0, "humidity": 40, "temperature": 20, "rssi": -90},
        {"PM25": "0", "Hum_SHT": "40", "TempC_SHT": 20, "pm25_aqi": 7},
        {"pm2p5": 0, "rh": 40, "temp_f": 68, "nc2p5": 9, "timestamp": 1234},
        {"data": {"PM2.5": 0, "relativeHumidity": 40, "temp": 20}},
        {"pm2_5_mass_concentration": {"value": 0, "unit": "µg⋅m⁻³"}, "air_humidity": 40, "air_temperature": 20},
    ],
)
def test_usual_decoder_names_need_no_setting(wrap, decoded):
    assert readings(wrap.__name__, wrap(decoded)) == [(0, {"pm25": 0, "rh": 40, "temperature": 20})]


def test_other_names_are_set_in_the_field_map():
    message = tts({"analog_in_1": 7.5, "pm25": 99, "air": {"wet": 40}})
    assert readings("tts", message, {"pm25": "analog_in_1", "rh": "air.wet"}) == [(0, {"pm25": 7.5, "rh": 40})]


@pytest.mark.parametrize(
    ("decoded", "interval_s"),
    [
        ({"readings": [{"pm25": 1, "age_s": 60}, {"pm25": 2, "age_s": 0}]}, None),
        ({"readings": [{"pm25": 1, "time": "2026-02-03T09:59:00.25Z"}, {"pm25": 2, "ts": SENT_S * 1000}]}, None),
        ({"history": [{"pm2_5": 1, "timestamp": SENT_S - 60}], "pm2_5": 2}, None),
        ({"pm25": [1, 2], "interval_s": 60}, 5),
        ({"pm25": [1, 2]}, 60),
        ({"samples": [{"pm25": 1}, {"pm25": 2}]}, 60),
    ],
)
def test_several_readings_in_one_uplink_each_get_their_time(decoded, interval_s):
    assert readings("tts", tts(decoded), interval_s=interval_s) == [(60, {"pm25": 1}), (0, {"pm25": 2})]


@pytest.mark.parametrize(
    ("decoded", "cause"),
    [
        ({"dust": {"1.0": 180, "2.5": 23, "10": 1}}, "counts"),
        ({"pm25_a": 3, "pm25_b": 4}, "Several fields"),
        ({"pm25": [1, 2]}, "interval_s"),
        ({"pm25": "ERR"}, 'pm25 is "ERR"'),
        ({"pm2_5": 51, "unit": "AQI"}, "an index"),
        ({"list": [{"pm25": 1, "time": "10:00"}]}, "time"),
    ],
)
def test_an_uplink_that_would_need_a_guess_gives_its_cause(decoded, cause):
    with pytest.raises(NoReadingError, match=cause):
        readings("tts", tts(decoded))


@pytest.mark.parametrize("bad", [SENT_S + 86_400, 4294967295, 0, "soon"])
def test_one_bad_time_in_a_list_moves_no_other(bad):
    sent = [{"pm25": 10, "time": SENT_S - 180}, {"pm25": 20, "time": bad}, {"pm25": 30, "time": SENT_S - 60}]
    found = decode(opened("tts", tts({"readings": sent})), {}, None, SENT_S).readings
    assert [SENT_S - one.time for one in found[::2] if not isinstance(one, Rejection)] == [180, 60]
    assert [(one.index, one.code) for one in screen(found, SENT_S).rejected] == [(1, "bad_time")]


def test_a_fast_clocks_list_moves_as_a_whole_though_its_oldest_times_could_be_true():
    sent = [{"pm25": 1, "time": SENT_S + ahead} for ahead in (-600, 0, 600, 1200)]
    assert [age for age, _ in readings("tts", tts({"readings": sent}))] == [1800, 1200, 600, 0]


@pytest.mark.parametrize("failed", [None, "ERR"])
def test_a_failed_read_keeps_its_place_in_a_list(failed):
    assert readings("tts", tts({"pm25": [1, failed, 3]}), interval_s=60)[::2] == [(120, {"pm25": 1}), (0, {"pm25": 3})]


def test_only_an_uplink_that_should_have_had_a_reading_has_something_to_explain():
    assert "formatter" in opened("tts", tts(None)).why_empty
    assert "codec" in opened("chirpstack", chirpstack(None)).why_empty
    assert opened("tts", tts({"pm25": 5}, simulated=True)).values is None
    join = opened("tts", {"end_device_ids": {"dev_eui": "01"}, "join_accept": {}})
    assert (join.values, join.why_empty) == (None, None)


def test_airrohr_numbers_its_sizes_out_of_order():
    message = airrohr(SPS30_P0="1", SPS30_P1="10", SPS30_P2="2.5", SPS30_N25="63", humidity="40", interval="145000")
    assert readings("airrohr", message) == [(-40, {"pm25": 2.5, "pm1": 1, "pm10": 10, "rh": 40})]
    assert opened("airrohr", message).interval_s == 145
    assert opened("airrohr", airrohr(SPS30_P2="nan", humidity="40")).values is None


def test_airgradient_gives_its_uncorrected_atmospheric_value():
    message = {"pm02": 10, "pm02Standard": 15, "pm02Compensated": 7, "rhum": 40, "channels": {"1": {"pm02": 9}}}
    assert readings("airgradient", message) == [(-40, {"pm25": 10, "rh": 40})]


NAMES = st.sampled_from(["pm25", "pm02", "rh", "temp_f", "time", "age_s", "interval_s", "value", "unit", "list", ""])
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["nan", "1e999", "0001-01-01T00:00+23:59"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=4),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(values=st.dictionaries(NAMES, VALUES, max_size=4))
def test_no_message_crashes_the_decoder_or_the_validation(values):
    for sender, message in (("tts", tts(values)), ("airrohr", airrohr(**values)), ("airgradient", values)):
        with suppress(UnreadableMessageError, NoReadingError):
            found = decode(opened(sender, message), {}, 60, NOW_S)
            screened = screen(found.readings, NOW_S)
            assert screened.accepted + len(screened.rejected) == len(found.readings) > 0


@pytest.mark.parametrize(
    ("decoded", "cause"),
    [
        ({"x" * 100_000: {str(n): 1 for n in range(1000)}}, "a name of more than"),
        ({"pm25": [1] * 60_000, "interval_s": 1}, "more than 5,000 values"),
        ({"readings": [{"pm25": 1, f"n{n}": 1} for n in range(2000)], "interval_s": 1}, "more than 5,000 values"),
    ],
    ids=["name", "list", "objects"],
)
def test_an_uplink_far_past_any_real_one_is_refused_before_it_is_unfolded(decoded, cause):
    with pytest.raises(NoReadingError, match=cause):
        readings("tts", tts(decoded))


@pytest.mark.parametrize(
    "decoded",
    [
        {"pm25": 9, "humidity": 0.45, "temp_k": 293.15, "battery": 3.6},
        {"dust": {"0.3": 900, "2.5": 0}, "pm": {"2.5": 9}, "rh": 45, "tempC": 20},
        {"messages": [{"measurementId": 4146, "measurementValue": 9, "type": "PM2.5"}], "rh": 45, "temp": 20},
        {"values": [["pm25", 9], ["humidity", 45], ["temperature", 20]]},
        {"pm25": 9, "rh": 45, "temp": 20, "timestamp": 1577836800},
        {"list": [{"pm25": 9, "timestamp": 1577836800}], "rh": 45, "temp": 20},
    ],
    ids=["units", "counts", "pairs", "bare pairs", "an unset clock", "an unset clock in a list"],
)
def test_an_awkward_uplink_gives_its_reading(decoded):
    assert readings("tts", tts(decoded)) == [(0, {"pm25": 9, "rh": 45, "temperature": 20})]


def test_the_field_map_picks_a_pair_by_any_of_its_labels_and_works_for_firmware_too():
    pairs = tts({"messages": [{"measurementId": 4146, "measurementValue": 9, "type": "Dust"}]})
    assert readings("tts", pairs, {"pm25": "4146"}) == readings("tts", pairs, {"pm25": "Dust"}) == [(0, {"pm25": 9})]
    assert readings("airrohr", airrohr(SPS30_P2="1", SDS_P2="2"), {"pm25": "SDS_P2"}) == [(-40, {"pm25": 2})]


def test_chirpstack_is_dated_by_its_server_and_not_by_a_gateway():
    message = chirpstack({"pm25": 9}, sent="2019-01-01T00:00:00Z") | {"rxInfo": [{}, {"nsTime": SENT}]}
    assert readings("chirpstack", message) == [(0, {"pm25": 9})]


def test_firmware_with_its_humidity_or_a_dead_laser_in_an_unusual_place():
    assert readings("airrohr", airrohr(SEN5X_P2="2", SEN5X_humidity="40")) == [(-40, {"pm25": 2, "rh": 40})]
    message = {"pm02": 40, "channels": {"1": {"pm02": 0}, "2": {"pm02": 80}}}
    assert readings("airgradient", message) == [(-40, {"pm25": 80})]
