"""Answers a proxy's or a site's HTTP challenge. Each password goes only to the one that it was given for."""

from urllib.parse import unquote, urlsplit

from jevelin.browser.connection import Json

_DEFAULT_PORTS = {"http": 80, "https": 443}


def without_credentials(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl() if "@" in parts.netloc else url


def _login_in(url: str) -> Json | None:
    parts = urlsplit(url)
    return {"username": unquote(parts.username), "password": unquote(parts.password or "")} if parts.username else None


def _origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS.get(parts.scheme)


class Credentials:
    def __init__(self, proxy: str, http_auth: str) -> None:
        self._proxy = _login_in(proxy)
        name, _, password = http_auth.partition(":")
        self._given: Json | None = {"username": name, "password": password} if http_auth else None
        self._sites: dict[object, Json] = {}
        self._answered: set[tuple[str, str]] = set()

    def trust(self, url: str) -> None:
        """The user gave this address, so its site may have the login in it, or else the one that is set."""
        if login := _login_in(url) or self._given:
            self._sites[_origin(url)] = login

    @property
    def has_logins(self) -> bool:
        return bool(self._proxy or self._sites)

    def answer(self, params: Json) -> Json:
        request = params["requestId"]
        challenge = params["authChallenge"]
        source = challenge.get("source", "Server")
        login = self._proxy if source == "Proxy" else self._sites.get(_origin(challenge["origin"]))
        # A second challenge for one request means that the password is wrong.
        is_first = (request, source) not in self._answered
        self._answered.add((request, source))
        response = {"response": "ProvideCredentials", **login} if login and is_first else {"response": "CancelAuth"}
        return {"requestId": request, "authChallengeResponse": response}
