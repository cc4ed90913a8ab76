"""Made-up rows under the headers that real products write. Each file holds the same two readings."""

from datetime import datetime

import pytest

from breathzone.intake.imports.reader import FileRefusedError, ImportOptions, read_file

START_MS = int(datetime.fromisoformat("2024-03-14T13:00:00Z").timestamp() * 1000)
NEW_YORK = {"timezone": "America/New_York"}
NO_VALUE = pytest.approx(float("nan"), nan_ok=True)

# name: (text, options, seconds between the rows, rh, temperature)
FILES = {
    "PurpleAir SD card": (
        "UTCDateTime,mac_address,current_temp_f,current_humidity,current_dewpoint_f,pm2_5_cf_1,pm2_5_atm,"
        "pm2.5_aqi_cf_1,pm2.5_aqi_atm,p_2_5_um,pm2_5_cf_1_b,pm2_5_atm_b,pm2.5_aqi_atm_b,p_2_5_um_b\n"
        "2024/03/14T13:00:00z,aa:bb,68,40,43,19,12.5,66,57,3,18,11,55,2\n"
        "2024/03/14T13:02:00z,aa:bb,68,40,43,21,14,70,60,3,20,13,58,2\n",
        {},
        120,
        40,
        20,
    ),
    "PurpleAir API": (
        "time_stamp,sensor_index,humidity,temperature,pm2.5_alt,pm2.5_cf_1,pm2.5_atm,pm2.5_atm_a,2.5_um_count\n"
        "1710421800,77,40,50,8,21,14,15,3\n1710421200,77,40,50,7,19,12.5,13,3\n",
        {},
        600,
        40,
        10,
    ),
    "PurpleAir map download": (
        "created_at,entry_id,PM1.0_CF1_ug/m3,PM2.5_CF1_ug/m3,Temperature_F,Humidity_%,PM2.5_ATM_ug/m3,\n"
        "2024-03-14 13:00:00 UTC,1,5,19,68,40,12.5\n2024-03-14 13:02:00 UTC,2,5,21,68,40,14\n",
        {},
        120,
        40,
        20,
    ),
    "AirGradient": (
        "Location ID,Location Name,Sensor ID,Local Date/Time,UTC Date/Time,# of aggregated records,"
        "PM2.5 (μg/m³) raw,PM2.5 (μg/m³) corrected,0.3μm particle count,CO2 (ppm) raw,Temperature (°C) raw,"
        "Temperature (°C) corrected,Heat Index (°C),Humidity (%) raw,Humidity (%) corrected\n"
        "4,Hall,ag:1,2024-03-14 20:05:00,2024-03-14T13:05:00.000Z,5,14,9,900,500,20,19,22,40,47\n"
        "4,Hall,ag:1,2024-03-14 20:00:00,2024-03-14T13:00:00.000Z,5,12.5,8,800,500,20,19,22,40,47\n",
        {},
        300,
        40,
        20,
    ),
    "AirVisual, whose timestamp counts the wall clock": (
        "Date;Time;Timestamp;PM2_5(ug/m3);AQI(US);PM10(ug/m3);Temperature(C);Temperature(F);Humidity(%RH);CO2(ppm);\n"
        "2024/03/14;09:00:00;1710406800;12.5;57;15;20.0;68.0;40;500;\n"
        "2024/03/14;09:00:10;1710406810;14.0;60;15;20.0;68.0;40;500;\n",
        NEW_YORK,
        10,
        40,
        20,
    ),
    "Clarity": (
        "datasourceId,startOfPeriod,endOfPeriod,pm2_5ConcMass1HourMean.raw,pm2_5ConcMass1HourMean.calibrated,"
        "pm2_5ConcNum1HourMean.raw,pm2_5ConcMassNowcast.value,pm2_5ConcMass24HourRollingMean.raw,"
        "relHumidInternal1HourMean.raw,temperatureInternal1HourMean.raw\n"
        "D1,2024-03-14T13:00:00Z,2024-03-14T14:00:00Z,12.5,9,30,8,7,40,20\n"
        "D1,2024-03-14T14:00:00Z,2024-03-14T15:00:00Z,14,10,30,8,7,40,20\n",
        {},
        3600,
        40,
        20,
    ),
    "Airthings": (
        "recorded;RADON_SHORT_TERM_AVG Bq/m3;PM2_5 μg/m3;PM1 μg/m3;CO2 ppm;HUMIDITY %;TEMP °F\n"
        "2024-03-14T13:00:00;;12.5;9;;;\n2024-03-14T13:00:01;;;;;40;68\n2024-03-14T13:05:00;;14;9;;;\n",
        {"timezone": "UTC"},
        300,
        40,
        20,
    ),
    "Awair": (
        "timestamp(America/New_York),score,temp(°F),humid,co2,voc,pm25\n"
        "2024-03-14 09:00:00,88,68,40,500,90,12.5\n2024-03-14 09:05:00,88,68,40,500,90,14\n",
        {},
        300,
        40,
        20,
    ),
    "uHoo": (
        "Date and Time,Temperature,Relative Humidity,PM2.5,TVOC,CO2\n"
        "3/14/24 9:00 AM,68,40,12.5,10,500\n3/14/24 9:01 AM,68,40,14,10,500\n",
        NEW_YORK,
        60,
        40,
        20,
    ),
    "Temtop": (
        "DATE,PM2.5(ug/m3),PM10(ug/m3),PARTICLES(per/L),CO2(ppm),TEMPERATURE,HUMIDITY(%),TEMPUNIT\n"
        "2024-03-14 09:00:00,012.5,015.0,1800,500,020.0,040.0,C\n"
        "2024-03-14 09:01:00,014.0,015.0,1800,500,020.0,040.0,C\n",
        NEW_YORK,
        60,
        40,
        20,
    ),
    "DustTrak, in milligrams": (
        "TrakPro Version 4.70 ASCII Data File\n\nModel:,DustTrak DRX\nStart Date:,03/14/2024\n\n"
        "Statistics,Channel:,PM1,PM2.5,RESP\n,Units:,mg/m^3,mg/m^3,mg/m^3\n,Average:,0.01,0.013,0.02\n\n"
        "Date,Time,PM1,PM2.5,RESP\nMM/dd/yyyy,hh:mm:ss,mg/m^3,mg/m^3,mg/m^3\n"
        "03/14/2024,09:00:00,0.010,0.0125,0.02\n03/14/2024,09:00:01,0.010,0.014,0.02\n",
        NEW_YORK,
        1,
        NO_VALUE,
        NO_VALUE,
    ),
    "SidePak, whose inlet sets the size": (
        "Model:,SidePak\n\nDate,Time,Aerosol\ndd/MM/yyyy,hh:mm:ss,mg/m^3\n"
        "14/03/2024,09:00:00,0.0125\n14/03/2024,09:01:00,0.014\n",
        NEW_YORK | {"pm25_column": "Aerosol"},
        60,
        NO_VALUE,
        NO_VALUE,
    ),
    "OpenAQ": (
        "location_id,location_name,parameter,value,unit,datetimeUtc,datetimeLocal,timezone,latitude\n"
        "9,Park,pm25,12.5,µg/m³,2024-03-14T13:00:00Z,2024-03-14T18:30:00+05:30,Asia/Kolkata,1.5\n"
        "9,Park,pm25,14,µg/m³,2024-03-14T14:00:00Z,2024-03-14T19:30:00+05:30,Asia/Kolkata,1.5\n"
        "9,Park,pm10,50,µg/m³,2024-03-14T13:00:00Z,2024-03-14T18:30:00+05:30,Asia/Kolkata,1.5\n"
        "9,Park,um025,3,particles/cm³,2024-03-14T13:00:00Z,2024-03-14T18:30:00+05:30,Asia/Kolkata,1.5\n"
        "9,Park,relativehumidity,40,%,2024-03-14T13:00:00Z,2024-03-14T18:30:00+05:30,Asia/Kolkata,1.5\n"
        "9,Park,temperature,68,f,2024-03-14T13:00:00Z,2024-03-14T18:30:00+05:30,Asia/Kolkata,1.5\n",
        {},
        3600,
        40,
        20,
    ),
    "Home Assistant": (
        "entity_id,state,last_changed\nsensor.hall_humidity,40,2024-03-14T13:00:00.020Z\n"
        "sensor.hall_pm2_5_aqi,57,2024-03-14T13:00:00.000Z\nsensor.hall_pm2_5,12.5,2024-03-14T13:00:00.000Z\n"
        "sensor.hall_pm2_5,unavailable,2024-03-14T13:00:30.000Z\nsensor.hall_pm2_5,14,2024-03-14T13:01:00.000Z\n",
        {},
        60,
        40,
        NO_VALUE,
    ),
    "EPA AQS": (
        "State Code,Site Num,POC,Parameter Name,Date Local,Time Local,Date GMT,Time GMT,Sample Measurement,"
        "Units of Measure,Date of Last Change\n"
        "01,10,3,PM2.5 - Local Conditions,2024-03-14,07:00,2024-03-14,13:00,12.5,Micrograms/cubic meter,2024-06-01\n"
        "01,10,3,PM2.5 - Local Conditions,2024-03-14,08:00,2024-03-14,14:00,14,Micrograms/cubic meter,2024-06-01\n",
        {},
        3600,
        NO_VALUE,
        NO_VALUE,
    ),
    "AirNow": (
        "Site,Parameter,Date (LT),Year,Month,Day,Hour,NowCast Conc.,AQI,Raw Conc.,Conc. Unit\n"
        "Post,PM2.5 - Principal,2024-03-14 01:00 PM,2024,3,14,13,11,55,12.5,UG/M3\n"
        "Post,PM2.5 - Principal,2024-03-14 02:00 PM,2024,3,14,14,12,56,14,UG/M3\n",
        {"timezone": "UTC"},
        3600,
        NO_VALUE,
        NO_VALUE,
    ),
    "a Plantower library's names": (
        "timestamp,pm10_standard,pm25_standard,pm100_standard,pm25_env,particles_25um\n"
        "1710421200000,9,19,22,12.5,3\n1710421205000,9,21,22,14,3\n",
        {},
        5,
        NO_VALUE,
        NO_VALUE,
    ),
    "a German logger": (
        "Messung Küche\nZeitzone;UTC+1\nDatum;Uhrzeit;Feinstaub PM2,5 [µg/m³];Luftfeuchtigkeit [%];Temperatur [°C]\n"
        "14.03.2024;14:00:00;12,5;40,0;20,0\n14.03.2024;14:01:00;14,0;40,0;20,0\n",
        {},
        60,
        40,
        20,
    ),
    "units typed into the cells": (
        "When,PM2.5,RH,Temp\n14 Mar 2024 13:00 GMT,12.5 µg/m³,40%,68°F\n14 Mar 2024 13:01 GMT,14 µg/m³,40%,68°F\n",
        {},
        60,
        40,
        20,
    ),
    "a station's hours": (
        '"No","year","month","day","hour","PM2.5","TEMP","DEWP","station"\n'
        '1,2024,3,14,20,NA,20,5,"North"\n2,2024,3,14,21,12.5,20,5,"North"\n3,2024,3,14,22,14,20,5,"North"\n',
        {"timezone": "Asia/Shanghai"},
        3600,
        NO_VALUE,
        20,
    ),
    "our own export": (
        "user_id,device_id,time,pm25,rh,temperature,pm1,pm4,pm10,so2,no2,co,o3,interval_s,pm25_calibrated\n"
        "u1,d1,2024-03-14T13:00:00.000Z,12.5,40,20,,,,,,,,,8.9\nu2,d1,2024-03-14T13:00:05.000Z,14,40,20,,,,,,,,,9.6\n",
        {},
        5,
        40,
        20,
    ),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_vendors_file_gives_its_readings(name, encoding):
    text, options, step_s, rh, temperature = FILES[name]
    parsed = read_file(text.encode(encoding), ImportOptions(**options))
    assert parsed.time_ms.tolist() == [START_MS, START_MS + step_s * 1000]
    assert parsed.pm25.tolist() == [12.5, 14]
    assert (parsed.rh[0], parsed.temperature[0], parsed.intervals_s[0], parsed.bad_rows) == (
        rh,
        temperature,
        step_s,
        [],
    )


@pytest.mark.parametrize(
    "name",
    [
        "PM2.5 AQI",
        "pm25_aqi",
        "PM2.5 (US AQI)",
        "PM2.5 (avg 3h), ug/m3",
        "PM2.5 24-hour mean",
        "pm2.5_24hour",
        "PM2.5 NowCast",
        "PM2.5 (#/cm3)",
        "PM2.5 (pcs/0.1L)",
        "PM2.5 count",
        "PM2_5NC",
        "pm02Count",
        "NumbConc_2p5",
        "p_2_5_um",
        ">2.5um/dl",
        "PM2.5 max",
        "PM2.5 min",
        "PM2.5 (µg/m³) min",
        "PM10-2.5",
        "PM2.5/PM10 ratio",
        "PM2.5 (10 min average)",
        "Large particles",
    ],
)
def test_what_only_resembles_pm25_is_never_taken_for_it(name):
    rows = "2024-03-14T13:00:00Z,57{0}\n2024-03-14T13:01:00Z,60{0}\n"
    with pytest.raises(FileRefusedError) as refusal:
        read_file(f'time,"{name}"\n{rows.format("")}'.encode(), ImportOptions())
    assert refusal.value.parameter == "pm25_column"
    beside = read_file(f'time,"{name}",PM2.5\n{rows.format(",12")}'.encode(), ImportOptions())
    assert beside.pm25.tolist() == [12, 12]


def test_a_row_of_units_can_show_that_a_column_is_a_count():
    parsed = read_file(b"time,PM2.5,PM2.5\n,#/cm3,ug/m3\n2024-03-14T13:00:00Z,57,12\n", ImportOptions())
    assert parsed.pm25.tolist() == [12]


def test_group_names_above_the_header_say_what_a_value_is():
    text = (
        ",,Sensor_Name,Sensor_Name,Sensor_Name\n,,Temperature,Beam-PM10,Beam-PM2.5\n,,degrees Fahrenheit,ug/m3,ug/m3\n"
        "Session,Timestamp,1:Measurement_Value,2:Measurement_Value,3:Measurement_Value\n"
        '"walk\n",2024-03-14T13:00:00.100Z,68,,\n"walk\n",2024-03-14T13:00:00.200Z,,30,12\n'
    )
    parsed = read_file(text.encode(), ImportOptions())
    assert (parsed.pm25.tolist(), parsed.temperature.tolist()) == ([12], [20])
    with_bad_row = text + '"walk\n",2024-03-14T13:00:01.200Z,,30,-1\n'
    assert [row.line for row in read_file(with_bad_row.encode(), ImportOptions()).bad_rows] == [9]


def test_gases_are_kept_in_micrograms_or_left_out():
    parsed = read_file(b"time,pm25,CO (mg/m3),NO2 (ppb),CO2\n2024-03-14T13:00:00Z,12,0.5,20,600\n", ImportOptions())
    assert {name: values.tolist() for name, values in parsed.extras.items()} == {"co": [500], "co2": [600]}
    assert any("NO2 (ppb)" in note for note in parsed.notes)
