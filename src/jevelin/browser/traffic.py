"""The network as a step sees it: requests that may change something, and scripts still on their way."""

from dataclasses import dataclass

from jevelin.browser.connection import Json
from jevelin.browser.news import News
from jevelin.core.language.words import shorten
from jevelin.core.pages.page import Request

_READS = ("GET", "HEAD", "OPTIONS")
_SUBMITTING = ("Document", "XHR", "Fetch")


@dataclass
class Response:
    """How a document was answered."""

    status: int = 200
    from_post: bool = False
    retry_after: float = 0.0


def _retry_after(headers: dict[str, str]) -> float:
    text = next((value for name, value in headers.items() if name.lower() == "retry-after"), "")
    return float(text) if text.isdecimal() else 0.0


class Traffic:
    def __init__(self, news: News) -> None:
        self._news = news
        self._open: dict[str, Request] = {}
        self.scripts: set[str] = set()
        """Code that the page asked for and has not got: the late part of a route."""
        self._responses: dict[str, Response] = {}
        """By loader id."""

    def commit(self, loader: str) -> Response:
        """A new document takes the tab."""
        response = self._responses.get(loader, Response())
        self._responses.clear()
        self.scripts.clear()
        return response

    def on_event(self, method: str, params: Json) -> None:
        key = params.get("requestId", "")
        match method:
            case "Network.requestWillBeSent":
                if redirect := params.get("redirectResponse"):
                    self._end(key, redirect["status"])
                request = params["request"]
                if request["method"] not in _READS and params.get("type") in _SUBMITTING:
                    self._open[key] = Request(request["method"], shorten(request["url"], 500))
                elif params.get("type") == "Script" and params["initiator"]["type"] == "script":
                    self.scripts.add(key)
                if params.get("type") == "Document":  # A POST that gets no answer must not be sent again either.
                    self._responses[params["loaderId"]] = Response(from_post=key in self._open)
            case "Network.responseReceived":
                status = params["response"]["status"]
                if params["type"] == "Document":
                    wait = _retry_after(params["response"]["headers"])
                    self._responses[params["loaderId"]] = Response(status, key in self._open, wait)
                self._end(key, status)
            case "Network.loadingFailed" | "Network.loadingFinished":
                self.scripts.discard(key)
                self._end(key, 0)

    def _end(self, key: str, status: int) -> None:
        if request := self._open.pop(key, None):
            request.status = status
            self._news.requests.append(request)
