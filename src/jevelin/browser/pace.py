"""Spaces out the navigations that this process starts, host by host."""

import asyncio
import ipaddress
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

_LONGEST_SECONDS = 30.0


@dataclass
class _Host:
    last: float = float("-inf")
    slowdown: int = 1


_hosts: dict[str, _Host] = {}


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _paced(url: str) -> _Host | None:
    host = urlsplit(url).hostname
    return _hosts.setdefault(host, _Host()) if host and not _is_loopback(host) else None


def book_turn(url: str, seconds: float, now: float) -> float:
    """How long a navigation must wait. Its turn is taken at once, so that parallel runs queue up."""
    if (host := _paced(url)) is None:
        return 0.0
    host.last = max(now, host.last + min(seconds * host.slowdown, max(seconds, _LONGEST_SECONDS)))
    return host.last - now


async def wait_turn(url: str, seconds: float) -> None:
    if delay := book_turn(url, seconds, time.monotonic()):
        await asyncio.sleep(delay)


def slow_down(url: str) -> None:
    if host := _paced(url):
        host.slowdown = min(host.slowdown * 2, 1 << 16)
