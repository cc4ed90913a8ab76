"""The app's files, as a browser gets them."""

import json
import re
import shutil

from breathzone_api.routers.web import FOLDER, service_worker


def test_the_root_leads_to_the_app_under_a_strict_policy(stack):
    for path in ("/", "/app", "/app/"):
        page = stack.http.get(path, follow_redirects=True)
        assert (str(page.url), page.headers["Content-Type"]) == (f"{stack.url}/app/", "text/html; charset=utf-8")
    policy = dict(rule.strip().split(" ", 1) for rule in page.headers["Content-Security-Policy"].split(";"))
    assert (policy["default-src"], policy["script-src"], policy["style-src"]) == ("'none'", "'self'", "'self'")


def test_an_unchanged_file_is_not_sent_again(stack):
    first = stack.http.get("/app/main.js")
    assert first.headers["Content-Encoding"] == "gzip"
    assert stack.http.get("/app/main.js", headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_every_file_that_the_service_worker_keeps_is_served_under_the_policy(stack):
    worker = stack.http.get("/app/worker.js")
    release = json.loads(re.match(r"const RELEASE = (.*);", worker.text)[1])
    assert {"index.html", "main.js", "manifest.webmanifest"} < set(release["files"])
    for answer in [worker, *(stack.http.get(f"/app/{name}") for name in release["files"])]:
        assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "no-cache")
        assert "script-src 'self'" in answer.headers["Content-Security-Policy"]
        assert not answer.headers["Content-Type"].startswith(("text/plain", "application/octet-stream"))


def test_only_the_apps_own_files_are_served(stack):
    assert {stack.http.get(f"/app/{name}").status_code for name in ("nothing.js", "kit", "..%2Fapp.py", "%00")} == {404}


def test_a_change_to_any_file_changes_the_service_worker(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "next")
    (tmp_path / "next/styles/theme.css").write_text("")
    assert service_worker(tmp_path / "next") != service_worker(FOLDER)


def test_no_file_names_another_host():
    texts = [path.read_text() for path in FOLDER.rglob("*.*") if path.suffix != ".png"]
    assert set(re.findall(r"https?://[\w./]+", "".join(texts))) == {"http://www.w3.org/2000/svg"}
