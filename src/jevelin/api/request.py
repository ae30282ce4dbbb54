"""Checks what a caller asks for, and turns it into the state of a new or a resumed run."""

import re
import uuid
from collections.abc import Iterable, Mapping
from urllib.parse import urlsplit

from jevelin.api.settings import Settings, environment
from jevelin.core.errors import UsageError
from jevelin.core.scope import host_of
from jevelin.core.secrets import Mask, lift_secrets
from jevelin.core.state import Limits, RunState, Status
from jevelin.core.values import Value, is_secret_name

GOAL_LIMIT = 10_000
VALUE_LIMIT = 100_000

Secrets = Mapping[str, str] | Iterable[str]
"""Secrets by name, or the names of the environment variables that hold them."""


def _checked_text(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise UsageError(f"{what} has {len(text):,} characters, and the limit is {limit:,}.", "Shorten it.")
    if re.search("[\ud800-\udfff]", text):
        raise UsageError(f"{what} is not valid text.", "Check the terminal's encoding.")
    return text


def checked_url(url: str, settings: Settings) -> str:
    try:
        parts = urlsplit(url.strip())
        web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        web = False
    if web or (url.startswith("file:") and settings.allow_file):
        return url.strip()
    advice = (
        "Set JEVELIN_ALLOW_FILE=1 to open files." if url.startswith("file:") else "Begin it with http:// or https://."
    )
    raise UsageError(f'"{url[:200]}" is not a web address.', advice)


def read_values(values: Mapping[str, object] | None, secrets: Secrets) -> list[Value]:
    found = {}
    for name, given in (values or {}).items():
        if not name.strip():
            raise UsageError("A value has no name.", "Give it as NAME=VALUE.")
        text = _checked_text(str(given), f'The value "{name}"', VALUE_LIMIT)
        found[name.strip()] = Value(name.strip(), text, is_secret_name(name))
    names = [secrets] if isinstance(secrets, str) else list(secrets)
    source = secrets if isinstance(secrets, Mapping) else environment() if names else {}
    for name in names:
        # `--value pin=… --secret pin` marks a given value as secret.
        secret = source.get(name) or (found[name].text if name in found else "")
        if not secret:
            # The name is not repeated unless it looks like one: people pass the secret itself here by mistake.
            which = (
                name
                if re.fullmatch(r"[A-Z][A-Z_]*", name)
                or (is_secret_name(name)
                and name.isidentifier()
                and name.islower()
                and not re.search(r"\d", name))
                else "named as a secret"
            )
            raise UsageError(
                f"The environment variable {which} is not set.", "Set it to the secret, and give only its name."
            )
        found[name] = Value(name, _checked_text(secret, f'The secret "{name}"', VALUE_LIMIT), secret=True)
    return list(found.values())


def _hosts(settings: Settings) -> list[str]:
    return [host_of(host if "//" in host else f"//{host.removeprefix('*.')}") for host in settings.allow]


def new_run(
    goal: str, url: str | None, values: list[Value], approve: bool, settings: Settings
) -> tuple[RunState, list[Value]]:
    """The run's state, and its secrets, which the state never holds."""
    if not re.search(r"\w", _checked_text(goal, "The goal", GOAL_LIMIT)):
        raise UsageError("The goal is empty.", 'Say what to do, as in: jevelin run "Open the pricing page" URL')
    goal, lifted = lift_secrets(goal.strip(), (value.name for value in values))
    if not url and (written := re.search(r"(?<![\"'“‘])\bhttps?://\S+?(?=[.,;)]?(?:\s|$))", goal)):
        leads_there = re.search(r"(?i)(^|\b(go to|open|visit|on|at|from|in)) ?$", goal[: written.start()])
        url = written[0] if leads_there else None
    state = RunState(uuid.uuid4().hex[:12], goal, checked_url(url, settings) if url else "")
    state.values = [value for value in values if not value.secret]
    state.approve_all, state.limits = approve, Limits(settings.steps, settings.timeout)
    state.allowed_hosts, state.profile = _hosts(settings), settings.profile
    if state.allowed_hosts and state.start_url:
        state.allowed_hosts.append(host_of(state.start_url))
    return state, [value for value in values if value.secret] + lifted


def resumed_run(stored: RunState, values: list[Value], approve: bool) -> tuple[RunState, list[Value]]:
    secrets = [value for value in values if value.secret]
    state = Mask(secrets).reveal(stored)
    state.goal = stored.goal
    state.values = list({value.name: value for value in [*state.values, *values] if not value.secret}.values())
    if state.status is Status.NEEDS_APPROVAL and state.approval:
        # This yes is for what was shown, and for nothing after it.
        state.approval.granted = approve
    else:
        state.approve_all |= approve
    return state, secrets
