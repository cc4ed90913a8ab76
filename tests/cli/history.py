"""One wearer's half day, and the answers that every copy of a service must give about it."""

from statistics import fmean

import pytest

from breathzone_cli.demo.wearers import WEARERS, readings
from tests.support.client import HOUR, Client, Wearer, eventually, iso, this_minute

UPLOADS = 6


class History:
    def __init__(self, *services):
        """The uploads take turns among `services`. Each touches every minute, so that workers contend for rows."""
        self.wearer = Wearer(services[0].admin.new_tenant())
        self.end = this_minute() - HOUR
        self.start = self.end - 12 * HOUR
        sent = readings(WEARERS["kitchen"], self.start, self.end)
        for turn in range(UPLOADS):
            Client(services[turn % len(services)], self.wearer.device.key).post("/readings", sent[turn::UPLOADS])
        means = [fmean(reading["pm25"] for reading in sent[first : first + 12]) for first in range(0, len(sent), 12)]

        def folded():
            assert list(self.wearer.minutes(self.start, self.end).values()) == pytest.approx(means, abs=0.011)

        eventually(folded, 60)

    def answers(self, service):
        tenant, user = Client(service, self.wearer.tenant.key), f"/users/{self.wearer.id}"
        forecast = tenant.get(f"{user}/forecast", at=iso(self.end))
        assert forecast["model"]["name"] == "attention-lstm"
        exposure = tenant.get(f"{user}/exposure", at=iso(self.end))
        return forecast, exposure, tenant.get(f"{user}/series", start=iso(self.start), end=iso(self.end))
