"""Which process a run belongs to, so that one whose process was killed is not taken to be running for ever."""

import os
import socket


def this_process() -> str:
    return f"{os.getpid()}@{socket.gethostname()}"


def has_ended(owner: str) -> bool:
    """False where it cannot be told, as for another machine's. No commitment rests on the answer: see `claim`."""
    import psutil

    pid, _, host = owner.partition("@")
    try:
        return host == socket.gethostname() and psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)
