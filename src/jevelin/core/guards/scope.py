"""Where a run may go, and where its secrets may."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlsplit

from jevelin.core.language.words import english, key_set
from jevelin.core.pages.forms import is_search_field, takes_payment, words_of
from jevelin.core.pages.page import Control, Page
from jevelin.core.runs.state import RunState, Status
from jevelin.core.runs.stops import Stop
from jevelin.core.secrecy.values import is_secret_name, spaced
from jevelin.core.steps.actions import Action, Operation
from jevelin.core.steps.effects import site_of

_PASSWORD = re.compile(r"pass ?(word|wd|phrase|code|wort)|\bpwd?\b")
_PAYMENT = re.compile(r"\b(card|cc|cv[vc]|csc|iban|security code)")


@lru_cache(maxsize=16_384)
def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def is_under(host: str, parent: str) -> bool:
    return host == parent or host.endswith("." + parent)


def are_related(host: str, other: str) -> bool:
    return is_under(host, other) or is_under(other, host)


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


def _is_for(kind: re.Pattern[str], name: str) -> bool:
    return bool(kind.search(" ".join(english(spaced(name)))))


def _asks_for(field: Control, name: str, page: Page, by_name: bool) -> bool:
    """`by_name` is for another site's field, which being a secret one is not enough for."""
    label = f"{field.name} {field.hint}"
    is_named = key_set(spaced(name)) <= words_of(field)
    if field.kind != "password" and is_search_field(replace(field, secret=False), page):
        return False
    ours, theirs = ({kind for kind in (_PASSWORD, _PAYMENT) if _is_for(kind, text)} for text in (name, label))
    if is_named or ours & theirs:
        return is_named or field.kind != "multiline"
    # Many a password field is labelled "Security code".
    is_another = bool(ours and theirs) and (_PASSWORD in theirs or takes_payment([field]))
    takes_any = field.secret or (is_secret_name(field.name) and field.kind != "multiline")
    return takes_any and not is_another and (not by_name or bool(key_set(spaced(name)) & words_of(field)))


def _check_secret(action: Action, page: Page, state: RunState) -> None:
    """A secret goes only into a field that asks for it: on its own site, an allowed host, or a frame that they show."""
    field, name, origin = action.target, action.value, state.secret_origin

    def is_trusted(url: str) -> bool:
        return is_among(url, state.allowed_hosts) or _same_site(url, origin)

    guest = field.frame if field and field.frame and not is_trusted(field.frame) else ""
    if action.operation is not Operation.TYPE or field is None or not _asks_for(field, name, page, bool(guest)):
        detail = f'No field here asks for the secret "{name}".'
        raise Stop(Status.BLOCKED, "secret_out_of_place", detail, "Name the secret after its field's label.")
    sends_to = _form_address(field, page)
    is_shown = bool(guest) and field.in_reach and guest.startswith(("https:", urlsplit(origin).scheme + ":"))
    to_its_host = is_shown and site_of(sends_to) == site_of(guest)
    for url in (page.url, *[guest] * (bool(guest) and not is_shown), *[sends_to] * (not to_its_host)):
        if not is_trusted(url):
            detail = f'"{name}" was given for {urlsplit(origin).netloc}, and would go to {urlsplit(url).netloc}.'
            raise Stop(Status.BLOCKED, "secret_out_of_place", detail, "If you trust that host, name it with --allow.")


def check_upload(action: Action, state: RunState) -> None:
    """Whatever a decider or a flow names, only a file that the user gave leaves the machine."""
    given = {value.file for value in state.values if value.file}
    if action.operation is Operation.UPLOAD and not given.issuperset(action.text.split("\n")):
        advice = "Give its path as a value, or in the goal."
        raise Stop(Status.BLOCKED, "file_not_given", "The file to upload is not one that was given.", advice)
