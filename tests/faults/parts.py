"""Kill, hold down or hang the parts of a stack that the test itself started."""

import signal
from contextlib import contextmanager, suppress

import psutil

from tests.support.client import eventually


def process_of(stack, name):
    def running():
        pid = stack.manifest["parts"].get(name)
        with suppress(psutil.NoSuchProcess):
            if pid and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                return psutil.Process(pid)
        raise AssertionError(f"{name} is not running")

    return eventually(running, 60)


def family_of(stack, name):
    parent = process_of(stack, name)
    return [parent, *parent.children(recursive=True)]


def send(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def kill(stack, *names):
    """Kill each part's first process, and wait until the supervisor has started another."""
    victims = [process_of(stack, name) for name in names]
    send(victims, signal.SIGKILL)

    def replaced():
        assert not {process_of(stack, name) for name in names} & set(victims)

    eventually(replaced, 60)


@contextmanager
def stopped(processes):
    send(processes, signal.SIGSTOP)
    try:
        yield
    finally:
        send(processes, signal.SIGCONT)


def hung(stack, name):
    """The part keeps its connections and its data, and answers nothing."""
    return stopped(family_of(stack, name))


@contextmanager
def dead(stack, name):
    """The part is killed, and its supervisor cannot restart it meanwhile."""
    family = family_of(stack, name)
    with stopped([family[0].parent()]):
        send(family, signal.SIGKILL)
        yield
