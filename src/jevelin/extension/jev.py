"""The `SystemOne` port on the panel's `fetch`. The panel adds the key, which never comes here."""

import asyncio
import contextlib
import json
from collections.abc import Mapping
from dataclasses import dataclass

from jevelin.core.errors import ProviderError
from jevelin.core.ports import Decider, Meaning
from jevelin.core.runs.usage import Call
from jevelin.deciders.cascade import Cascade
from jevelin.deciders.embedded.decider import EmbeddedDecider
from jevelin.deciders.jev.client import says_too_long
from jevelin.deciders.jev.consultation import Consultation
from jevelin.deciders.jev.decider import JevDecider
from jevelin.deciders.jev.providers import Capacity, capacity_at
from jevelin.deciders.jev.wire import Json, TooLong
from jevelin.deciders.refusals import refusal
from jevelin.extension.bridge import Bridge

_PAUSES = (0.0, 0.5, 1.0)
_PASSING = (0, 408, 429)
_DONE = 0.8


@dataclass
class Choice:
    """Who decides, as the panel's settings have it."""

    decider: str = "embedded"
    url: str = ""


class FetchClient:
    def __init__(self, bridge: Bridge, url: str) -> None:
        self._bridge = bridge
        self.capacity = capacity_at(url, Capacity())

    async def send(self, state: Json, questions: Mapping[str, Json]) -> Json:
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            status, said = await self._bridge.ask("jev", {"state": state, "questions": questions})
            if status not in _PASSING and status < 500:
                break
        if status == 200:
            with contextlib.suppress(ValueError):
                return reply if isinstance(reply := json.loads(said), dict) else {}
            return {}
        message = refusal("The provider", status, said, key="", variable="").message
        raise (TooLong if says_too_long(status, said) else ProviderError)(message, "Check the settings.")


def decider_for(choice: Choice, bridge: Bridge, meaning: Meaning, calls: list[Call]) -> Decider:
    embedded = EmbeddedDecider(meaning)
    if choice.decider == "embedded":
        return embedded
    jev = JevDecider(Consultation(FetchClient(bridge, choice.url), calls), embedded, meaning, _DONE)
    return jev if choice.decider == "jev" else Cascade(embedded, jev)
