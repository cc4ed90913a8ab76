import asyncio

from breathzone.intake.uploads import writer
from breathzone.kit.wakeups import Wakeups
from breathzone.record.readings.screening import Reading, screen
from tests.support.client import DAY, T0


def test_a_backlog_is_paced_only_beside_live_uploads(stack, wearer, with_database, monkeypatch):
    monkeypatch.setattr(writer, "SHARED_BACKLOG_BYTES_PER_S", 1)

    async def work(database):
        uploads = writer.UploadWriter(database, Wakeups(stack.manifest["redis_url"]))

        def write(count):
            screened = screen([Reading(float(T0 + second), 1.0) for second in range(count)], T0 + DAY)
            return uploads.write(wearer.tenant.id, wearer.device_id, screened)

        await asyncio.wait_for(write(720), 30)
        live, backlog = write(12), write(720)
        await live
        for _ in range(5):
            await write(12)
        assert not backlog.done()

    with_database(work)
