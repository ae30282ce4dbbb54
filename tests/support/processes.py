"""The browsers that a process of ours has started."""

from pathlib import Path

import psutil


def browsers_of(pid):
    """The shell around the browser comes first."""
    return psutil.Process(pid).children(recursive=True)


def scratch_of(browsers):
    return Path(browsers[0].cmdline()[4])


def all_gone(processes):
    def is_gone(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))
