"""Where a run may go, and where its secrets may."""

from collections.abc import Collection
from urllib.parse import urlsplit

from jevelin.core.actions import Action, Operation
from jevelin.core.forms import words_of
from jevelin.core.page import Control, Page
from jevelin.core.state import RunState, Status
from jevelin.core.stops import Stop
from jevelin.core.values import is_secret_name, spaced
from jevelin.core.words import key_set


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def is_under(host: str, parent: str) -> bool:
    return host == parent or host.endswith("." + parent)


def is_among(url: str, hosts: Collection[str]) -> bool:
    return any(is_under(host_of(url), host) for host in hosts)


def within_reach(allowed: Collection[str], start: str) -> list[str]:
    """The only hosts that may be reached from a start address. None are listed if any may be."""
    return [*allowed, host_of(start)] if allowed else []


def check_host(url: str, state: RunState) -> None:
    """With no hosts named, a run may go anywhere; otherwise only to them and to the host that it began on."""
    host = host_of(url)
    if state.allowed_hosts and host and not is_among(url, within_reach(state.allowed_hosts, state.secret_origin)):
        raise Stop(Status.BLOCKED, "host_not_allowed", f"{host} is not an allowed host.", "Add it with --allow.")


def _same_site(url: str, origin: str) -> bool:
    here, there = urlsplit(url), urlsplit(origin)
    downgraded = there.scheme == "https" and here.scheme != "https"
    other_port = here.scheme == there.scheme and here.port != there.port
    return is_under(host_of(url), host_of(origin)) and not downgraded and not other_port


def check_action(action: Action, page: Page, state: RunState, with_secret: bool) -> None:
    target = action.target
    if action.operation is Operation.OPEN:
        check_host(action.text, state)
    elif target:
        check_host(target.frame, state)
        sends = target.submits or (action.operation is Operation.PRESS and action.text == "Enter")
        check_host(_form_address(target, page) if sends else target.href, state)
    if with_secret:
        _check_secret(action, page, state)


def _form_address(control: Control, page: Page) -> str:
    form = page.form_of(control)
    return form.action if form and form.action.startswith("http") else control.frame or page.url


def _asks_for(field: Control, name: str) -> bool:
    return field.secret or is_secret_name(field.name) or key_set(spaced(name)) <= words_of(field)


def _check_secret(action: Action, page: Page, state: RunState) -> None:
    """A secret goes only into a field that asks for it, on the site that the run began on or an allowed host."""
    field, name, origin = action.target, action.value, state.secret_origin
    if action.operation is not Operation.TYPE or field is None or not _asks_for(field, name):
        detail = f'No field here asks for the secret "{name}".'
        raise Stop(Status.BLOCKED, "secret_out_of_place", detail, "Name the secret after its field's label.")
    for url in (page.url, field.frame or page.url, _form_address(field, page)):
        if not is_among(url, state.allowed_hosts) and not _same_site(url, origin):
            detail = f'"{name}" was given for {urlsplit(origin).netloc}, and would go to {urlsplit(url).netloc}.'
            raise Stop(Status.BLOCKED, "secret_out_of_place", detail, "If you trust that host, name it with --allow.")
