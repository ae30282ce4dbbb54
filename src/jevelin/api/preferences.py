"""What a person chooses in the chat's settings. It wins over the variables and the config file, in the chat alone."""

import asyncio
from dataclasses import dataclass
from typing import Literal

import msgspec

from jevelin.api.keys import VARIABLES, key_sources
from jevelin.api.models import Models
from jevelin.api.settings import Settings, load_settings
from jevelin.core.errors import UsageError
from jevelin.deciders.embedded.encoder import shared_encoder

_PROFILE = "chat"
_OF_THE_PAGE = ("language", "theme")
_TEST_SECONDS = 30


@dataclass
class Preferences:
    language: Literal["", "en", "pt-BR", "es", "fr"] = ""
    """Empty for the browser's own."""
    theme: Literal["system", "light", "dark"] = "system"
    decider: str = "auto"
    provider: str = "auto"
    jev_url: str = ""
    jev_model: str = ""
    writer_model: str = ""
    profile: str = ""


def settings_with(chosen: dict[str, str]) -> Settings:
    """Raises a `UsageError` for a choice that cannot be used."""
    try:
        msgspec.convert(chosen, Preferences)
    except msgspec.ValidationError as error:
        raise UsageError(f"A setting is wrong: {error}.") from None
    if not chosen.keys() <= set(Preferences.__dataclass_fields__):
        raise UsageError("There is no such setting in the chat.")
    given = {name: text.strip() for name, text in chosen.items() if name not in _OF_THE_PAGE}
    usual = load_settings()
    if (provider := given.get("provider", usual.provider)) != "custom" and "provider" in given:
        # One provider's address must never be sent another's key.
        given["jev_url"] = usual.jev_url if provider == usual.provider != "auto" else ""
    # The chat shows a browser of its own, and a person answers a human check there.
    settings = load_settings(**given, cdp="", human_wait=0)
    if settings.provider == "custom" and not settings.jev_url:
        raise UsageError("A custom provider needs an address.")
    settings.profile = settings.profile or _PROFILE
    return settings


def shown(chosen: dict[str, str], settings: Settings) -> dict[str, object]:
    """The values in force, and which keys there are. Never a key."""
    in_force = {name: getattr(settings, name) for name in Preferences.__dataclass_fields__ if name not in _OF_THE_PAGE}
    if settings.provider == "auto" and settings.jev_url:
        in_force["provider"] = "custom"
    return {**vars(Preferences()), **chosen, **in_force, "keys": key_sources()}


async def try_connection(settings: Settings, key: str) -> None:
    """With a key that need not be saved yet."""
    typed = {VARIABLES[settings.provider]: key} if key.strip() and settings.provider in VARIABLES else {}
    models = Models(settings, shared_encoder(settings.model_dir), typed)
    try:
        async with asyncio.timeout(_TEST_SECONDS):
            answers = await models.provider_answers()
    except TimeoutError:
        answers = False
    finally:
        await models.close()
    if not answers:
        raise UsageError("The server did not answer as a System One provider does.")
