"""A real Mosquitto, set up as the manual advises, and `breathzone mqtt` as its own process."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import quote

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from breathzone_cli.stack.programs import install
from tests.support.client import eventually

PASSWORD = "p@ss word"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Broker:
    """Admits the user `reader`, with TLS and without."""

    def __init__(self, folder, max_inflight=20):
        self.prefix = install("mosquitto", ["mosquitto=2", "openssl"])
        self.folder, self.port, self.tls_port = folder, free_port(), free_port()
        self.url, self.certificate = (
            f"mqtt://reader:{quote(PASSWORD)}@127.0.0.1:{self.port}",
            folder / "certificate.pem",
        )
        self._run(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out certificate.pem"
            " -subj /CN=broker -addext subjectAltName=IP:127.0.0.1"
        )
        self._run("mosquitto_passwd -c -b passwords reader", PASSWORD)
        lines = [
            *("user root", "password_file passwords", "persistence true"),
            *("max_queued_messages 0", f"max_inflight_messages {max_inflight}", "set_tcp_nodelay true"),
            f"listener {self.port} 127.0.0.1",
            *(f"listener {self.tls_port} 127.0.0.1", "certfile certificate.pem", "keyfile key.pem"),
        ]
        (folder / "mosquitto.conf").write_text("\n".join([*lines, ""]))

    def _run(self, command, *more):
        program, *arguments = command.split()
        subprocess.run(
            [self.prefix / "bin" / program, *arguments, *more], cwd=self.folder, check=True, capture_output=True
        )

    def start(self):
        command = [self.prefix / "sbin/mosquitto", "-c", "mosquitto.conf"]
        self.process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)

        def listening():
            with socket.socket() as probe:
                assert probe.connect_ex(("127.0.0.1", self.port)) == 0

        eventually(listening)

    def stop(self):
        self.process.terminate()
        self.process.wait(20)

    def publish(self, messages, **options):
        """Return once the broker has acknowledged each (topic, body) at QoS 1."""
        client = Client(CallbackAPIVersion.VERSION2)
        client.username_pw_set("reader", PASSWORD)
        client.connect("127.0.0.1", self.port)
        client.loop_start()
        bodies = ((topic, body if isinstance(body, bytes) else json.dumps(body)) for topic, body in messages)
        for sent in [client.publish(topic, body, qos=1, **options) for topic, body in bodies]:
            sent.wait_for_publish(60)
        client.disconnect()
        client.loop_stop()


class Subscriber:
    def __init__(self, process, log):
        self.process, self._log = process, log

    def events(self, name):
        lines = [json.loads(line) for line in self._log.read_text().split("\n")[:-1] if line.startswith("{")]
        return [line for line in lines if line["event"] == name]

    def wait_for(self, name, count=1):
        def logged():
            assert len(self.events(name)) >= count, self._log.read_text()
            return self.events(name)

        return eventually(logged, 60)


@contextmanager
def subscriber(stack, log, subscriptions):
    variables = stack.environment | {"BREATHZONE_MQTT_SUBSCRIPTIONS": json.dumps(subscriptions)}
    with log.open("w") as output:
        command = [sys.executable, "-m", "breathzone_cli", "mqtt"]
        process = subprocess.Popen(command, env=os.environ | variables, stdout=output, stderr=output)
    try:
        yield Subscriber(process, log)
    finally:
        process.terminate()
        process.wait(30)
