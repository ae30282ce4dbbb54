"""Where a run may go, and where its secrets may."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from jevelin.core.actions import Action, Operation
from jevelin.core.forms import words_of
from jevelin.core.page import Page
from jevelin.core.state import Status
from jevelin.core.stops import Stop
from jevelin.core.values import is_secret_name, spaced
from jevelin.core.words import key_set


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def is_under(host: str, parent: str) -> bool:
    return host == parent or host.endswith("." + parent)


def is_allowed(url: str, allowed: Sequence[str]) -> bool:
    host = host_of(url)
    return not allowed or not host or any(is_under(host, parent) for parent in allowed)


def check_host(url: str, allowed: Sequence[str]) -> None:
    if not is_allowed(url, allowed):
        host = host_of(url)
        raise Stop(Status.BLOCKED, "host_not_allowed", f"{host} is not an allowed host.", "Add it with --allow.")


def _same_site(url: str, origin: str) -> bool:
    here, there = urlsplit(url), urlsplit(origin)
    downgraded = there.scheme == "https" and here.scheme != "https"
    other_port = here.scheme == there.scheme and here.port != there.port
    return is_under(host_of(url), host_of(origin)) and not downgraded and not other_port


def check_secret(action: Action, page: Page, origin: str, allowed: Sequence[str]) -> None:
    """A secret goes only into a field that asks for it, on the site that the run began on or an allowed host."""
    field = action.target
    form = page.form_of(field) if field else None
    for url in (page.url, form.action if form and form.action.startswith("http") else page.url):
        if not (_same_site(url, origin) or (allowed and is_allowed(url, allowed))):
            detail = (
                f'"{action.value}" was given for {urlsplit(origin).netloc}, and would go to {urlsplit(url).netloc}.'
            )
            raise Stop(Status.BLOCKED, "secret_out_of_place", detail, "If you trust that host, name it with --allow.")
    asks = field is not None and (
        field.secret or is_secret_name(field.name) or key_set(spaced(action.value)) <= words_of(field)
    )
    if not asks or action.operation is not Operation.TYPE:
        detail = f'No field here asks for the secret "{action.value}".'
        raise Stop(Status.BLOCKED, "secret_out_of_place", detail, "Name the secret after its field's label.")
