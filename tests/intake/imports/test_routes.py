import gzip
import http.client
import io
import os
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

from breathzone.intake.imports.options import MAX_FILE_BYTES
from tests.support.client import HOUR, T0, Wearer, iso


def table(values, step_s=300):
    rows = [f"{iso(T0 + n * step_s)},{value},40,9,51.5" for n, value in enumerate(values)]
    return "\n".join(["time,PM2.5,Humidity,PM10,lat", *rows, ""]).encode()


def post(wearer, data, **query):
    return wearer.device.call("POST", f"/devices/{wearer.device_id}/imports", data, **query)


def test_a_file_becomes_minutes_and_its_receipt_says_what_was_taken(stack, wearer):
    response = post(wearer, table([10, 20, "", -1, 50, 60]))
    assert response.status_code == 202
    receipt = response.json()
    assert (receipt["accepted"], receipt["skipped"], receipt["conflicts"], receipt["interval_s"]) == (4, 1, 0, 300)
    assert [(row["index"], row["line"], row["code"]) for row in receipt["rejected"]] == [(3, 5, "bad_pm25")]
    assert receipt["columns"] == {"time": "time", "pm25": "PM2.5", "pm10": "PM10", "rh": "Humidity"}
    stack.settle(wearer.tenant.id)
    held = {0: 10, 5: 20, 20: 50, 25: 60}
    assert wearer.minutes(T0, T0 + HOUR) == {T0 + (at + n) * 60: value for at, value in held.items() for n in range(5)}


def test_importing_twice_changes_nothing_and_other_values_are_counted_as_conflicts(stack, wearer):
    step_s = 125 * HOUR  # Wider than one read of the stored readings.
    assert post(wearer, table([10.1, 20, 30, 40], step_s)).json()["conflicts"] == 0
    for _ in ("perhaps still waiting", "folded"):
        assert post(wearer, table([10.1, 20, 30, 40], step_s)).json()["conflicts"] == 0
        changed = post(wearer, table([11, 20, 30, 41], step_s)).json()
        assert (changed["accepted"], changed["conflicts"]) == (4, 2)
        stack.settle(wearer.tenant.id)
    assert wearer.minutes(T0, T0 + 60) == {T0: pytest.approx(10.1)}


def test_a_refusal_names_its_parameter_and_stores_nothing(stack, wearer):
    local = b"time,pm25\n2026-03-10 01:00,5\n"
    problem = post(wearer, local).json()
    assert (problem["status"], problem["code"], problem["parameter"]) == (422, "ambiguous_file", "timezone")
    nothing = post(wearer, table([-1])).json()
    assert (nothing["status"], nothing["code"], nothing["rejected"][0]["line"]) == (422, "no_usable_reading", 2)
    assert post(wearer, local, timezone="Europe/Paris").json()["first_time"] == iso(T0)
    stack.settle(wearer.tenant.id)
    assert wearer.minutes(T0 - HOUR, T0 + 2 * HOUR) == {T0: 5}


def test_a_file_goes_only_to_the_callers_own_device(wearer, outsider):
    path = f"/devices/{wearer.device_id}/imports"
    assert wearer.tenant.call("POST", path, table([1])).status_code == 202
    assert outsider.call("POST", path, table([1])).status_code == 404
    assert Wearer(wearer.tenant).device.call("POST", path, table([1])).status_code == 404


def test_a_file_past_the_limit_is_refused_before_it_is_sent(stack, wearer):
    connection = http.client.HTTPConnection(stack.url.removeprefix("http://"), timeout=20)
    headers = {"Authorization": f"Bearer {wearer.device.key}", "Content-Length": str(MAX_FILE_BYTES + 1)}
    connection.request("POST", f"/devices/{wearer.device_id}/imports", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()


def test_small_files_that_unfold_into_huge_ones_are_refused_and_the_next_is_read(wearer):
    with xlsxwriter.Workbook(corners := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "time")
        sheet.write("XFD1048576", 1)
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("data.csv", "time,pm25")
        packed.infolist()[0].file_size = 2**31 - 2
    for data in (corners.getvalue(), archive.getvalue(), gzip.compress(b"0" * 2**20) * 1000):
        assert post(wearer, data).json()["code"] == "too_large"
    assert post(wearer, table([1])).json()["accepted"] == 1


def test_the_command_imports_a_folder_and_goes_on_past_a_refused_file(stack, wearer, tmp_path):
    (tmp_path / "a.csv").write_text("time,pm25\n2026-03-10 01:00,5\n")
    (tmp_path / "b.csv.gz").write_bytes(gzip.compress(table([7, "oops"])))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    command = [sys.executable, "-m", "breathzone_cli", "import", tmp_path, "--device", wearer.device_id]
    environment = os.environ | {"BREATHZONE_KEY": wearer.tenant.key, "BREATHZONE_URL": stack.url}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 1 and "a.csv: refused" in done.stderr and "Set --timezone" in done.stderr
    assert 'line 3: "oops" is not a number' in done.stdout and "1 of 2 files imported" in done.stdout
    stack.settle(wearer.tenant.id)
    assert wearer.minutes(T0, T0 + HOUR) == {T0: 7}
