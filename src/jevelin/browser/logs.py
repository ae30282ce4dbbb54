"""The latest console messages and requests of an agent's tabs."""

import json
import re
from collections import deque
from dataclasses import dataclass, field, replace

from jevelin.browser.auth import without_credentials
from jevelin.browser.connection import Json
from jevelin.core.language.words import shorten
from jevelin.core.secrecy.secrets import OURS
from jevelin.core.secrecy.values import is_secret_name

KEPT = 1000
_LENGTH = 2000
_PARAMETER = re.compile(r"(?<=[?&#])([^=&#]+)=[^&#]+")
_CREDENTIALS = ("key", "sig", "signature", "auth", "jwt", "code", "session", "sessionid", "sid")


@dataclass(slots=True)
class Message:
    level: str = field(metadata=OURS)
    """`log`, `warning`, `error` and the like, or `exception` for one that nothing caught."""
    text: str


@dataclass(slots=True)
class Exchange:
    method: str
    url: str
    kind: str = field(metadata=OURS)
    status: int = 0
    """0 until it is answered."""
    error: str = ""

    @property
    def failed(self) -> bool:
        return bool(self.error) or self.status >= 400


@dataclass(slots=True)
class Logs:
    console: list[Message]
    network: list[Exchange]


def _shown(value: Json) -> str:
    if "value" in value:
        return value["value"] if isinstance(value["value"], str) else json.dumps(value["value"])
    if value.get("subtype") != "error" and (preview := value.get("preview")):
        # The browser cuts the middle out of a long value, after which no secret in it could be masked.
        parts = ((part["name"], part.get("value", "")) for part in preview["properties"])
        return "{" + ", ".join(f"{n}: {'…' if '…' in text or is_secret_name(n) else text}" for n, text in parts) + "}"
    return str(value.get("description", value["type"]))


def without_tokens(url: str) -> str:
    def parameter(found: re.Match[str]) -> str:
        return f"{found[1]}=…" if is_secret_name(found[1]) or found[1].lower() in _CREDENTIALS else found[0]

    return _PARAMETER.sub(parameter, without_credentials(url))


class Recorder:
    def __init__(self) -> None:
        self._console: deque[Message] = deque(maxlen=KEPT)
        self._network: dict[str, Exchange] = {}

    def on_event(self, method: str, params: Json) -> None:
        key = params.get("requestId", "")
        match method:
            case "Runtime.consoleAPICalled":
                self._say(params["type"], params["args"])
            case "Runtime.exceptionThrown":
                details = params["exceptionDetails"]
                self._say("exception", [details.get("exception", {"value": details["text"]})])
            case "Network.requestWillBeSent" if params["request"]["url"].startswith(("http", "file")):
                if (redirect := params.get("redirectResponse")) and (earlier := self._network.pop(key, None)):
                    earlier.status, self._network[f"{key} {params['timestamp']}"] = redirect["status"], earlier
                request = params["request"]
                self._network[key] = Exchange(request["method"], request["url"], params.get("type", "Other").lower())
                while len(self._network) > KEPT:
                    del self._network[next(iter(self._network))]
            case "Network.responseReceived" if key in self._network:
                self._network[key].status = params["response"]["status"]
            case "Network.loadingFailed" if key in self._network and not self._network[key].status:
                self._network[key].error = params["errorText"]

    def _say(self, level: str, values: list[Json]) -> None:
        text = shorten(" ".join(map(_shown, values)), _LENGTH)
        self._console.append(Message(level, text.encode(errors="replace").decode()))

    def logs(self) -> Logs:
        """Oldest first."""
        network = [replace(sent, url=shorten(without_tokens(sent.url), _LENGTH)) for sent in self._network.values()]
        return Logs(list(self._console), network)

    def clear(self) -> None:
        self._console.clear()
        self._network.clear()
