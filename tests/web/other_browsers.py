"""Pairing, Now, History, the diary and a download in Firefox and WebKit, through a TLS proxy.

`make browsers` runs this, and `make test` does not.
"""

import subprocess

import pytest

from tests.support.client import Wearer, eventually, this_minute
from tests.support.stack import running_stack
from tests.web.drivers import firefox, free_port, listening, webkit
from tests.web.wearer.air import cooking, midnight_before, varying

CADDYFILE = """{{
    admin off
    auto_https off
}}
https://localhost:{port} {{
    bind 127.0.0.1
    tls {folder}/certificate.pem {folder}/key.pem
    reverse_proxy {upstream}
}}
"""


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    make_certificate = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    files = ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run([*make_certificate.split(), *files], cwd=folder, check=True, capture_output=True)
    with running_stack(BREATHZONE_PUBLIC_URL=f"https://localhost:{port}") as started:
        (folder / "Caddyfile").write_text(CADDYFILE.format(port=port, folder=folder, upstream=started.url))
        with listening(["caddy", "run", "--config", folder / "Caddyfile"], port, folder):
            yield started


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_wearer_pairs_looks_and_downloads(tenant, launch, tmp_path):
    wearer = Wearer(tenant, {"name": "P-017"})
    wearer.send(cooking(midnight_before(2), 1440, {18 * 60: 300}))
    link = tenant.post("/pairings", {"user_id": wearer.id})["url"]
    assert link.startswith("https://localhost:")
    with launch(tmp_path) as browser:
        browser.open(link)
        browser.wait_for("P-017")
        browser.wait_for("No recent readings")
        assert browser.run("return isSecureContext && location.protocol") == "https:"
        wearer.send(varying(this_minute() - 20 * 60, 21, 62))
        browser.wait_for("Poor")
        browser.wait_for("The last hour and the next")
        browser.click("//section[contains(@class, 'question')]//button[.='Cooking']")

        browser.click("//nav/a[.='History']")
        browser.click("//button[.='Week']")
        browser.wait_for("Cooking was")
        browser.wait_for("Highest minute30")
        assert browser.run("return document.querySelector('rect.bar').getBoundingClientRect().height") > 10

        browser.click("//nav/a[.='Settings']")
        browser.click("//button[.='Download']")

        def saved():
            assert [len(file.read_text().splitlines()) for file in browser.downloads.glob("*.csv")] == [1 + 1440 + 21]

        eventually(saved)
