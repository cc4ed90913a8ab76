"""Kill parts at random during uploads, imports and erasures, and check that nothing is lost or counted twice."""

import random
import signal
import time
from collections import Counter
from contextlib import suppress

import click
import psutil
import redis

from breathzone_cli.stack.supervisor import STEADY_AFTER_S
from tests.faults.paperwork import Paperwork
from tests.faults.parts import send
from tests.faults.traffic import Traffic
from tests.support.stack import running_stack


def victims(stack):
    """Parts that have only just started are spared, or the supervisor's back-off would leave nothing to upload to."""
    found = {}
    for name, pid in stack.manifest["parts"].items():
        with suppress(psutil.NoSuchProcess):
            part = psutil.Process(pid)
            if time.time() - part.create_time() > STEADY_AFTER_S + 1:
                found[name] = [part]
                if name in ("fold", "postgres") and part.children():
                    found[f"{name} child"] = part.children()
    return found


@click.command(help=__doc__)
@click.option("--kills", default=300, show_default=True)
@click.option("--seed", default=0, show_default=True)
def soak(kills, seed):
    chance, killed = random.Random(seed), Counter()
    with running_stack() as stack, Traffic(stack, devices=6) as traffic, Paperwork(stack) as paperwork:
        while killed.total() < kills:
            traffic.wait_for_uploads()
            time.sleep(chance.random())
            if chance.random() < 0.1:
                with suppress(redis.RedisError):
                    stack.redis.flushall()
            if found := victims(stack):
                name = chance.choice(sorted(found))
                send([chance.choice(found[name])], signal.SIGKILL)
                killed[name] += 1
                click.echo(f"{killed.total():4}  {name}")
        traffic.wait_for_uploads()
    outcomes = sum((sender.outcomes for sender in traffic.senders), Counter())
    acknowledged = sum(len(sender.acknowledged) for sender in traffic.senders)
    click.echo(f"Kills: {dict(killed)}\nUploads: {dict(outcomes)}")
    click.echo(f"All {acknowledged:,} acknowledged readings are stored, and counted once.")
    click.echo(f"Imports and exclusions that stand: {len(paperwork.kept)}. Clean erasures: {len(paperwork.erased)}.")


if __name__ == "__main__":
    soak()
