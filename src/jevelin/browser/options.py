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
    silence: float = 15.0
    """Seconds for which a page may leave everything unanswered before it is taken to be hung."""
    renew_refs: bool = False
    """A control that has changed gets a new ref, for a caller who may hold refs from older readings."""
    allow: tuple[str, ...] = ()
    """Besides that of the address given, the only hosts that pages may reach, if that is limited."""
    uploads: tuple[Path, ...] | None = None
    """The only folders that files may be uploaded from, if that is limited."""

    def may_upload(self, file: str) -> bool:
        real = Path(file).expanduser().resolve()
        return self.uploads is None or any(real.is_relative_to(folder.resolve()) for folder in self.uploads)
