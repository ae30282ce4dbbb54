"""The servers that speak System One, and what each one takes."""

import re
from dataclasses import dataclass, field

_OLLAMA_PORT = re.compile(r":11434(/|$)")


@dataclass(frozen=True)
class Capacity:
    """The most that one request may hold."""

    options: int = 255
    questions: int = 200
    size: int = 90_000
    """In bytes of JSON. A token is rarely under three bytes, so this stays within 32k tokens."""


@dataclass(frozen=True)
class Provider:
    name: str
    variable: str
    """The environment variable that holds its key."""
    url: str = ""
    model: str = "jev-latest"
    capacity: Capacity = field(default_factory=Capacity)


TYPESAFE = Provider("typesafe", "TYPESAFE_API_KEY", "https://api.typesafe.ai")
# Above 32,000 bytes it switches to a slower and less accurate mode.
OPENROUTER = Provider(
    "openrouter", "OPENROUTER_API_KEY", "https://openrouter.ai/api", "~typesafe/jev-latest", Capacity(size=31_000)
)
CUSTOM = Provider("custom", "JEVELIN_JEV_KEY")


def capacity_at(url: str, usual: Capacity) -> Capacity:
    if _OLLAMA_PORT.search(url):
        return Capacity(options=26, questions=64, size=60_000)
    return OPENROUTER.capacity if url.startswith(OPENROUTER.url) else usual
