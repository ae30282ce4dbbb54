"""`jevelin mcp` and `jevelin serve`."""

import re
import socket
import sys
from dataclasses import dataclass
from pathlib import Path
from secrets import token_urlsafe
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from jevelin.cli.options import Cdp, Decider, Headed, LogLevel, Profile, Texts

if TYPE_CHECKING:
    from jevelin.api.tools import Sessions

PORT = 9341
_SHORTEST_TOKEN = 16


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Offer:
    secret: Texts = None
    """NAME of an environment variable that a client may have typed, by naming it. Repeat it for more."""
    uploads: Annotated[list[Path] | None, Parameter(negative="")] = None
    """Allow uploads only from this folder. Repeat it for more."""
    allow: Texts = None
    """Visit no host but this one and its subdomains. Repeat it for more."""
    cdp: Cdp = None
    headed: Headed = False
    profile: Profile = None
    decider: Decider = None
    max_sessions: int | None = None
    """The most browsers open at once (default: 8)."""
    log_level: LogLevel = None


def _prepared(offer: Offer, **fixed: Any) -> tuple["Sessions", dict[str, str]]:
    from jevelin.api import UsageError
    from jevelin.api.given import secrets_named
    from jevelin.api.tools import Sessions

    if absent := [folder for folder in offer.uploads or [] if not folder.expanduser().is_dir()]:
        raise UsageError(f"{absent[0]} is not a folder.", "Give --uploads one that exists.")
    flags = {name: given for name, given in vars(offer).items() if given is not False and given is not None}
    flags.pop("secret", None)
    flags |= {"uploads": list(map(str, offer.uploads))} if offer.uploads else {}
    return Sessions(confine=True, **fixed | flags), secrets_named(offer.secret or [])


def mcp(*, offer: Offer | None = None) -> int:
    """Serve MCP on standard input and output. `jevelin install` registers this with a client."""
    from jevelin.mcp import stdio

    stdio.serve(*_prepared(offer or Offer()))


def serve(
    *,
    host: str = "127.0.0.1",
    port: int = PORT,
    allow_host: Texts = None,
    allow_origin: Texts = None,
    offer: Offer | None = None,
) -> int:
    """Serve MCP on streamable HTTP at /mcp and on SSE at /sse.

    Clients send a bearer token: JEVELIN_TOKEN, or else a new one that is printed.

    Parameters
    ----------
    host
        The address to listen on.
    port
        0 takes any that is free.
    allow_host
        A name besides localhost that clients may call this server by. Repeat it for more.
    allow_origin
        An Origin header to accept, such as an extension's. Repeat it for more.
    """
    from jevelin.api import UsageError
    from jevelin.api.settings import environment, load_settings
    from jevelin.mcp import http

    sessions, secrets = _prepared(offer or Offer(), uploads=load_settings().uploads or [])
    given = environment().get("JEVELIN_TOKEN", "").strip()
    if given and not re.fullmatch(f"[!-~]{{{_SHORTEST_TOKEN},}}", given):
        raise UsageError(
            "JEVELIN_TOKEN is too weak.", f"Give {_SHORTEST_TOKEN} or more ASCII characters, with no space."
        )
    try:
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {error}.", "Choose another --port or --host."
        ) from None
    name, token = f"[{host}]" if ":" in host else host, given or token_urlsafe()
    address = f"http://{name}:{listening.getsockname()[1]}"
    if not re.fullmatch(r"127\..*|::1", listening.getsockname()[0]):
        print("jevelin: other machines can reach this address, and HTTP does not encrypt the token.", file=sys.stderr)
        print("jevelin: give --allow-host for each name that they call it by.", file=sys.stderr)
    print(f"streamable HTTP  {address}/mcp\nSSE              {address}/sse")
    print(f"bearer token     {'as in JEVELIN_TOKEN' if given else token}", flush=True)
    http.serve(http.make_app(sessions, secrets, token, [name, *(allow_host or [])], allow_origin or []), listening)
    return 0
