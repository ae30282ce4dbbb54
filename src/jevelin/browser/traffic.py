"""The network as a step sees it: requests that may change something, and scripts still on their way."""

from jevelin.browser.connection import Json
from jevelin.core.page import Request

_READS = ("GET", "HEAD", "OPTIONS")
_SUBMITTING = ("Document", "XHR", "Fetch")


class Traffic:
    def __init__(self) -> None:
        self._open: dict[str, Request] = {}
        self._ended: list[Request] = []
        self.scripts: set[str] = set()
        """Code that the page asked for and has not got: the late part of a route."""
        self.documents: dict[str, tuple[int, bool]] = {}
        """Status, and whether a POST produced it, by loader id."""

    def take_ended(self) -> list[Request]:
        ended, self._ended = self._ended, []
        return ended

    def on_event(self, method: str, params: Json) -> None:
        key = params.get("requestId", "")
        match method:
            case "Network.requestWillBeSent":
                if redirect := params.get("redirectResponse"):
                    self._end(key, redirect["status"])
                request = params["request"]
                if request["method"] not in _READS and params.get("type") in _SUBMITTING:
                    self._open[key] = Request(request["method"], request["url"][:500])
                elif params.get("type") == "Script" and params["initiator"]["type"] == "script":
                    self.scripts.add(key)
            case "Network.responseReceived":
                status = params["response"]["status"]
                if params["type"] == "Document":
                    self.documents[params["loaderId"]] = status, key in self._open
                self._end(key, status)
            case "Network.loadingFailed" | "Network.loadingFinished":
                self.scripts.discard(key)
                self._end(key, 0)

    def _end(self, key: str, status: int) -> None:
        if request := self._open.pop(key, None):
            request.status = status
            self._ended.append(request)
