"""What a user can set about how the browser is driven."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    network_wait: bool = True
    allow_file: bool = False
    downloads: Path | None = None
    """Without it, the browser does with a download what it would anyway."""
    locale: str = ""
    proxy: str = ""
    """Its address, with any name and password in it."""
    http_auth: str = ""
    """`name:password`, for the site that a run starts on."""
    pace: float = 1.0
    """Seconds between two navigations to one host."""
    notify: bool = True
