"""The app's files, as a browser gets them."""

import re
import shutil

from breathzone_api.routers.web import FOLDER, WORKER, files_of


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


def test_only_the_apps_own_files_are_served(stack):
    assert {stack.http.get(f"/app/{name}").status_code for name in ("nothing.js", "kit", "..%2Fapp.py")} == {404}


def test_a_change_to_any_file_changes_the_service_worker(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "next")
    (tmp_path / "next/styles/theme.css").write_text("")
    assert files_of(tmp_path / "next")[WORKER].plain != files_of(FOLDER)[WORKER].plain


def test_no_file_names_another_host():
    texts = [file.plain.decode() for name, file in files_of(FOLDER).items() if not name.endswith(".png")]
    assert set(re.findall(r"https?://[\w./]+", "".join(texts))) == {"http://www.w3.org/2000/svg"}
