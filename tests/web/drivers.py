"""Debian's Firefox and WebKit, each behind its own WebDriver. Playwright drives only its own builds of them."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx

from tests.support.client import eventually

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
PATHS = {
    "Navigate": "url",
    "FindElement": "element",
    "ElementClick": "element/{id}/click",
    "ExecuteScript": "execute/sync",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def listening(command, port, home):
    """Run a program, with all that it starts, in a home of its own. Yields once it listens on the port."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with (home / "output.log").open("a") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)

    def listens():
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.1", port)) == 0, (home / "output.log").read_text()

    try:
        eventually(listens, 120)
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


class Driver:
    """`send(command, **parameters)` runs a WebDriver command, and fails an assertion if that is refused."""

    def __init__(self, send, downloads):
        self.send, self.downloads = send, downloads

    def open(self, url):
        self.send("Navigate", url=url)

    def run(self, script):
        return self.send("ExecuteScript", script=script, args=[])

    def click(self, xpath):
        def clicked():
            self.send("ElementClick", id=self.send("FindElement", using="xpath", value=xpath)[ELEMENT])

        eventually(clicked)

    def wait_for(self, text):
        def shown():
            assert text in self.run("return document.querySelector('main').textContent")

        eventually(shown, 60)


@contextmanager
def firefox(home):
    """Firefox speaks WebDriver through Marionette, whose messages are a length, a colon and JSON."""
    port, profile, downloads = free_port(), home / "profile", home / "Downloads"
    profile.mkdir()
    downloads.mkdir()
    preferences = {"marionette.port": port, "browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    preferences["network.dns.disabled"] = True  # It then reaches only this machine.
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--profile", profile]
    with listening(command, port, home), socket.create_connection(("127.0.0.1", port), 120) as connection:
        stream = connection.makefile("rb")

        def receive():
            length = b"".join(iter(lambda: stream.read(1).strip(b":"), b""))
            return json.loads(stream.read(int(length)))

        def send(command, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
            connection.sendall(b"%d:%b" % (len(message), message))
            *_, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        send("NewSession", acceptInsecureCerts=True)
        yield Driver(send, downloads)


@contextmanager
def webkit(home):
    port, downloads = free_port(), home / "Downloads"
    downloads.mkdir()
    (home / ".config").mkdir()
    (home / ".config/user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{downloads}"\n')
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with listening(command, port, home), httpx.Client(timeout=120, trust_env=False) as http:

        def post(path, body):
            response = http.post(f"http://127.0.0.1:{port}/{path}", json=body)
            assert response.is_success, response.text
            return response.json()["value"]

        session = post("session", {"capabilities": {"alwaysMatch": {"acceptInsecureCerts": True}}})["sessionId"]
        yield Driver(
            lambda command, **body: post(f"session/{session}/{PATHS[command].format(**body)}", body), downloads
        )
