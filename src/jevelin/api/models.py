"""Chooses who decides, who answers and who writes. With no key, none of the remote side is even imported."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from jevelin.api.keys import find_key, key_source
from jevelin.api.settings import Settings, environment
from jevelin.core.errors import ProviderError
from jevelin.core.flows.model import Move
from jevelin.core.ports import Decider, Foresight, Glance, Meaning, Writer
from jevelin.core.runs.usage import Call
from jevelin.deciders.embedded.decider import EmbeddedDecider
from jevelin.deciders.jev.providers import CUSTOM, OPENROUTER, TYPESAFE, Provider, capacity_at

if TYPE_CHECKING:
    from jevelin.deciders.jev.client import SdkClient
    from jevelin.deciders.jev.consultation import Consultation

_OPENROUTER_CHAT = f"{OPENROUTER.url}/v1"


class Models:
    def __init__(self, settings: Settings, meaning: Meaning, keys: Mapping[str, str] | None = None) -> None:
        """`keys` are by variable, and win over the environment's."""
        self._settings, self._meaning, self._variables = settings, meaning, {**environment(), **(keys or {})}
        self._consultation: Consultation | None = None
        self._client: SdkClient | None = None

    def warm(self) -> None:
        """Under `auto` most runs never ask, so only `jev` connects ahead of time."""
        if self._settings.decider == "jev":
            self._connected().warm()

    def decider(
        self, calls: list[Call], glance: Glance, route: Sequence[Move] = ()
    ) -> tuple[Decider, Foresight | None]:
        """For one run, whose requests are entered in `calls`. With a `route`, a model is asked only to heal it."""
        if route:
            from jevelin.deciders.replay.decider import ReplayDecider

            return ReplayDecider(route, self.decider(calls, glance)[0]), None
        embedded = EmbeddedDecider(self._meaning)
        if not (consultation := self.consultation(calls)):
            return embedded, None
        from jevelin.deciders.cascade import Cascade
        from jevelin.deciders.jev.decider import JevDecider

        jev = JevDecider(consultation, embedded, self._meaning, self._settings.done)
        if self._settings.decider == "jev":
            return jev, Foresight(glance, jev.foresee)
        # The cascade never asks early: that would send pages that the embedded decider may yet be sure about.
        return Cascade(embedded, jev), None

    def consultation(self, calls: list[Call]) -> "Consultation | None":
        if self._settings.decider == "embedded" or not (self._settings.decider == "jev" or self._provider()):
            return None
        from jevelin.deciders.jev.consultation import Consultation

        if self._consultation:
            self._consultation.close()
        self._consultation = Consultation(self._connected(), calls)
        return self._consultation

    def writer(self, calls: list[Call]) -> Writer | None:
        settings = self._settings
        if not settings.writer_model:
            return None
        from jevelin.deciders.chat_client import ChatClient
        from jevelin.deciders.writer import ChatWriter

        url = (settings.writer_url or _OPENROUTER_CHAT).rstrip("/")
        # OpenRouter's key goes nowhere but to OpenRouter.
        key = self._key("writer") or (self._key(OPENROUTER.name) if url == _OPENROUTER_CHAT else "")
        if not (key or settings.writer_url):
            return None
        return ChatWriter(ChatClient(url, settings.writer_model, key, settings.writer_reasoning), calls)

    async def provider_answers(self) -> bool:
        """Asks one small question, since a listing of models may take any key."""
        question = {"type": "noul", "instructions": "Is `text` a greeting?"}
        return "answers" in await self._connected().send({"text": "Hello"}, {"greets": question})

    async def close(self) -> None:
        if self._consultation:
            self._consultation.close()
        if self._client:
            await self._client.close()

    def _connected(self) -> "SdkClient":
        from jevelin.deciders.jev.client import SdkClient

        if not (provider := self._provider()):
            advice = "Set TYPESAFE_API_KEY or OPENROUTER_API_KEY, run `jevelin keys set`, or use --decider embedded."
            raise ProviderError("Jev needs a key, and there is none.", advice)
        self._client = self._client or SdkClient(provider, lambda: self._key(provider.name))
        return self._client

    def _key(self, name: str) -> str:
        return find_key(name, self._settings.home, self._variables)

    def _provider(self) -> Provider | None:
        """The one that the settings name; or else a server given by address; or else the first that has a key."""
        settings, variables = self._settings, self._variables
        typesafe = replace(
            TYPESAFE,
            url=variables.get("TYPESAFE_BASE_URL", "").strip() or TYPESAFE.url,
            model=variables.get("TYPESAFE_DEFAULT_MODEL", "").strip() or TYPESAFE.model,
        )
        keyed = [p for p in (typesafe, OPENROUTER) if key_source(p.name, settings.home, variables)]
        known = [p for p in [CUSTOM] * bool(settings.jev_url) + keyed if settings.provider in ("auto", p.name)]
        if not known:
            return None
        url = settings.jev_url or known[0].url
        capacity = capacity_at(url, known[0].capacity)
        capacity = replace(capacity, options=settings.jev_options or capacity.options)
        return replace(known[0], url=url, model=settings.jev_model or known[0].model, capacity=capacity)
