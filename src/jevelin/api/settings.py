"""Settings, from arguments first, then `JEVELIN_*` variables and `.env`, then the config file."""

import io
import os
import re
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import msgspec
import platformdirs

from jevelin.core.errors import UsageError
from jevelin.owner_only import restrict

FILE_BYTES = 1_000_000


@dataclass
class Settings:
    home: str = ""
    browser: str = ""
    cdp: str = ""
    headed: bool = False
    profile: str = ""
    decider: Literal["auto", "embedded", "jev"] = "auto"
    steps: Annotated[int, msgspec.Meta(ge=1)] = 50
    timeout: Annotated[float, msgspec.Meta(gt=0, le=86_400)] = 60.0
    done: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.8
    network_wait: bool = True
    allow: list[str] = field(default_factory=list)
    confine: bool = False
    allow_file: bool = False
    downloads: str = ""
    locale: Annotated[str, msgspec.Meta(pattern=r"^([A-Za-z]{2,3}(-[A-Za-z\d]+)*)?$")] = ""
    proxy: str = field(default="", repr=False)
    http_auth: str = field(default="", repr=False)
    pace: Annotated[float, msgspec.Meta(ge=0, le=3600)] = 1.0
    human_wait: Annotated[float, msgspec.Meta(ge=0, le=86_400)] = 120.0
    notify: bool = True
    model_dir: str = ""
    provider: Literal["auto", "typesafe", "openrouter", "custom"] = "auto"
    jev_url: str = ""
    jev_model: str = ""
    jev_options: Annotated[int, msgspec.Meta(ge=2, le=255)] | None = None
    writer_model: str = ""
    writer_url: str = ""
    writer_reasoning: bool = False
    uploads: list[str] | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "warning"
    answer_within: Annotated[float, msgspec.Meta(gt=0, le=86_400)] = 45.0
    idle: Annotated[float, msgspec.Meta(gt=0)] = 900.0
    max_sessions: Annotated[int, msgspec.Meta(ge=1)] = 8
    search_url: str = "https://html.duckduckgo.com/html/?q={query}"


def small_file(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(FILE_BYTES + 1)
    if len(content) > FILE_BYTES:
        raise UsageError(f"{path} is over the limit of {FILE_BYTES:,} bytes.", "Check that it is the right file.")
    return content


def environment() -> dict[str, str]:
    """The process's variables over those of `.env` in the working folder."""
    if not Path(".env").is_file():
        return dict(os.environ)
    from dotenv import dotenv_values

    try:
        text = small_file(Path(".env")).decode("utf-8-sig")
        written = dotenv_values(stream=io.StringIO(text, newline=None), interpolate=False)
    except (OSError, UnicodeError):
        raise UsageError("The file .env cannot be read.", "Save it as UTF-8, or remove it.") from None
    return {name: text for name, text in written.items() if text} | dict(os.environ)


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_a_host = re.fullmatch(r"\S+", parts.hostname or "")
        return parts.scheme in ("http", "https") and bool(is_a_host) and parts.port != 0
    except ValueError:
        return False


def _from_file(path: Path) -> dict[str, Any]:
    restrict(path)  # It may hold a proxy's password.
    try:
        return tomllib.loads(small_file(path).decode("utf-8-sig")) if path.is_file() else {}
    except (OSError, UnicodeError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path} cannot be read: {error}.", "Correct the file, or remove it.") from error


def _check_browser(settings: Settings) -> None:
    if settings.cdp not in ("", "chrome") and not settings.cdp.startswith(("http://", "https://", "ws://", "wss://")):
        advice = "Give it as http://127.0.0.1:PORT, or say chrome for your own browser."
        raise UsageError(f'"{settings.cdp}" is not a DevTools address.', advice)
    if settings.proxy and not re.fullmatch(r"(https?://([^/@]+@)?|socks[45]://)[^/@\s]+/?", settings.proxy):
        advice = "Give it as http://NAME:PASSWORD@HOST:PORT, or as socks5://HOST:PORT, which takes no password."
        raise UsageError("The setting proxy is not a proxy's address.", advice)
    if settings.proxy and settings.cdp:
        raise UsageError("An attached browser keeps its own proxy.", "Leave out --cdp, or the proxy.")
    if settings.http_auth and ":" not in settings.http_auth:
        raise UsageError("The setting http_auth has no password.", "Give it as NAME:PASSWORD.")


def load_settings(**given: Any) -> Settings:
    names = [setting.name for setting in fields(Settings)]
    variables = environment()
    chosen: dict[str, Any] = {name: text for name in names if (text := variables.get(f"JEVELIN_{name.upper()}"))}
    chosen |= {
        name: str(value) if isinstance(value, Path) else value for name, value in given.items() if value is not None
    }
    home = Path(chosen.get("home") or platformdirs.user_data_dir("jevelin")).expanduser()
    chosen = _from_file(home / "config.toml") | chosen | {"home": str(home)}
    if isinstance(chosen.get("allow"), str):
        chosen["allow"] = chosen["allow"].replace(",", " ").split()
    if isinstance(chosen.get("uploads"), str):
        chosen["uploads"] = list(filter(None, chosen["uploads"].split(os.pathsep)))
    chosen["log_level"] = str(chosen.get("log_level", "warning")).lower()
    if unknown := sorted(set(chosen) - set(names)):
        raise UsageError(f'There is no setting "{unknown[0]}".', f"The settings are: {', '.join(names)}.")
    try:
        settings = msgspec.convert(chosen, Settings, strict=False)
    except msgspec.ValidationError as error:
        advice = "Correct the flag, the JEVELIN_ variable or config.toml."
        raise UsageError(f"A setting is wrong: {str(error).replace('`$.', '`')}.", advice) from error
    if settings.profile and not re.fullmatch(r"\w[\w.-]{0,63}", settings.profile):
        raise UsageError(f'"{settings.profile}" cannot name a profile.', "Use letters, digits, dots and dashes.")
    _check_browser(settings)
    for name in ("jev_url", "writer_url", "search_url"):
        if (url := getattr(settings, name)) and not is_web_address(url):
            raise UsageError(f"The setting {name} is not a web address.", "Begin it with http:// or https://.")
    if "{query}" not in settings.search_url:
        raise UsageError("The setting search_url has no {query}.", "Give it as https://example.com/search?q={query}.")
    return settings
