"""Checks what a caller asks for, and turns it into the state of a new or a resumed run."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from jevelin.api.settings import Settings, environment, is_web_address
from jevelin.core.errors import UsageError
from jevelin.core.goals.start import address_to_start_at
from jevelin.core.guards.scope import host_of, is_under
from jevelin.core.runs.state import Limits, RunState, Status, new_run_id
from jevelin.core.secrecy.secrets import PLACEHOLDER, Mask, lift_secrets
from jevelin.core.secrecy.values import (
    BLANK,
    GOAL_LIMIT,
    MOST_VALUES,
    SECRET_LIMIT,
    VALUE_LIMIT,
    Value,
    flag_name,
    is_secret_name,
)
from jevelin.core.steps.actions import Operation

QUERY_LIMIT = 1000
SEARCH_PAGES = 10
_PATH = re.compile(r"""\"[^"]+\.\w+"|'[^']+\.\w+'|\S+\.\w+(?=[.,;)]?(?:\s|$))""")

Secrets = Mapping[str, str] | Iterable[str]
"""Secrets by name, or the names of the environment variables that hold them."""


@dataclass
class Given:
    values: list[Value]
    variables: list[str]
    """The environment variables that the secrets among them came from."""

    @property
    def plain(self) -> list[Value]:
        return [value for value in self.values if not value.secret]

    @property
    def secrets(self) -> list[Value]:
        return [value for value in self.values if value.secret]


@dataclass(frozen=True)
class RunOptions:
    """What one run does differently from its agent's settings."""

    run_id: str = ""
    steps: int = 0
    timeout: float = 0.0
    network_wait: bool | None = None
    stepwise: bool = False
    """It stops at a `Stepped` event before each further step, and no time is counted meanwhile."""

    def apply(self, state: RunState) -> RunState:
        if self.run_id and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}", self.run_id):
            raise UsageError("That cannot be a run's id.", "Use at most 64 letters, digits, dots and dashes.")
        state.id = self.run_id or state.id
        state.limits.steps, state.limits.seconds = (
            self.steps or state.limits.steps,
            self.timeout or state.limits.seconds,
        )
        return state


def checked_text(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise UsageError(f"{what} has {len(text):,} characters, and the limit is {limit:,}.", "Shorten it.")
    if re.search("[\ud800-\udfff]", text):
        raise UsageError(f"{what} is not valid text.", "Check the terminal's encoding.")
    return text


def check_session_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}", name):
        raise UsageError("That cannot name a session.", "Use at most 32 letters, digits and dashes.")


def checked_url(url: str, settings: Settings) -> str:
    url = checked_text(url.strip(), "The address", VALUE_LIMIT)
    confined = settings.confine and settings.allow and is_web_address(url)
    if confined and not any(is_under(host_of(url), allowed_host(host)) for host in settings.allow):
        raise UsageError(
            "The address is on a host that is not allowed.", f"The hosts are: {', '.join(settings.allow)}."
        )
    if is_web_address(url) or (url.startswith("file:") and settings.allow_file):
        return url
    # The text is not repeated: a misplaced argument may be a secret.
    if url.startswith("file:"):
        raise UsageError("The address is a file.", "Set JEVELIN_ALLOW_FILE=1 to open files.")
    advice = "Begin it with http:// or https://, and put the whole goal in quotes."
    raise UsageError("The address is not a web address.", advice)


def existing_file(text: str) -> str:
    """The whole path of the file that the text names, if there is one."""
    path = os.path.expanduser(text)
    return os.path.abspath(path) if os.path.isfile(path) and "\n" not in text else ""


def _lift_files(goal: str) -> tuple[str, list[Value]]:
    """Moves the files that a goal says to upload into values, leaving their names."""
    files: list[Value] = []

    def lift(found: re.Match[str]) -> str:
        if not (path := existing_file(found[0].strip("\"'"))):
            return found[0]
        files.append(Value(f"file {len(files) + 1}" if files else "file", path, file=path))
        return f'"{os.path.basename(path)}"'

    return (_PATH.sub(lift, goal) if re.search(r"(?i)\b(upload|attach|import)", goal) else goal), files


def read_given(values: Mapping[str, object] | None, secrets: Secrets) -> Given:
    found, names = {}, [secrets] if isinstance(secrets, str) else list(secrets)
    if (count := len(values or {}) + len(names)) > MOST_VALUES:
        raise UsageError(f"There are {count:,} values, and the limit is {MOST_VALUES:,}.", "Give only those it needs.")
    for name, given in (values or {}).items():
        if not (name := checked_text(name.strip(), "A value's name", QUERY_LIMIT)):
            raise UsageError("A value has no name.", "Give it as NAME=VALUE.")
        if given == BLANK:
            raise UsageError(f'The value "{name}" has not been filled in.', f"Put your text in place of {BLANK}")
        secret_name = is_secret_name(name)
        text = checked_text(str(given), f'The value "{name}"', SECRET_LIMIT if secret_name else VALUE_LIMIT)
        found[name] = Value(name, text, secret_name, "" if secret_name else existing_file(text))
    source = secrets if isinstance(secrets, Mapping) else environment() if names else {}
    for name in names:
        # `--value pin=… --secret pin` marks a given value as secret.
        if not (secret := source.get(name) or (found[name].text if name in found else "")):
            raise _unset(name)
        found[name] = Value(name, checked_text(secret, f'The secret "{name}"', SECRET_LIMIT), secret=True)
    variables = [] if isinstance(secrets, Mapping) else [name for name in names if source.get(name)]
    return Given(list(found.values()), variables)


def secrets_named(names: list[str], values: Mapping[str, object] | None = None) -> dict[str, str]:
    """What these environment variables hold or, failing that, the values of those names."""
    return {value.name: value.text for value in read_given(values, names).secrets if value.name in names}


def _unset(name: str) -> UsageError:
    # The name is not repeated unless it looks like one: people pass the secret itself here by mistake.
    is_a_name = re.fullmatch(r"[A-Z_]+", name) or (re.fullmatch(r"[a-z_]+", name) and is_secret_name(name))
    which = name if is_a_name else "named as a secret"
    return UsageError(f"The environment variable {which} is not set.", "Set it to the secret, and give only its name.")


def allowed_host(allowed: str) -> str:
    address = allowed if "//" in allowed else f"http://{allowed.removeprefix('*.')}"
    if not is_web_address(address):
        raise UsageError("An allowed host is not a host.", "Give it as in --allow example.com.")
    return host_of(address)


def checked_topic(topic: str) -> str:
    return checked_text(topic, "The topic to extract", QUERY_LIMIT)


def checked_query(query: str, pages: int) -> str:
    if not re.search(r"\w", checked_text(query, "The query", QUERY_LIMIT)):
        raise UsageError("The query is empty.", "Say what to find out.")
    if not 0 <= pages <= SEARCH_PAGES:
        raise UsageError("The number of pages is out of range.", f"Give one from 0 to {SEARCH_PAGES}.")
    return query.strip()


def new_run(
    goal: str, url: str | None, given: Given, approve: bool, settings: Settings
) -> tuple[RunState, list[Value]]:
    """The run's state, and its secrets, which the state never holds."""
    if not re.search(r"\w", checked_text(goal, "The goal", GOAL_LIMIT)):
        raise UsageError("The goal is empty.", 'Say what to do, as in: jevelin run "Open the pricing page" URL')
    goal, lifted = lift_secrets(goal.strip(), (value.name for value in given.values))
    goal, files = _lift_files(goal)
    url = url or address_to_start_at(goal)
    state = RunState(
        new_run_id(),
        goal,
        start_url=checked_url(url, settings) if url else "",
        values=given.plain + [file for file in files if all(file.file != value.file for value in given.plain)],
        approve_all=approve,
        limits=Limits(settings.steps, settings.timeout, settings.human_wait),
        allowed_hosts=[allowed_host(allowed) for allowed in settings.allow],
        profile=settings.profile,
        secret_variables=given.variables,
    )
    return state, given.secrets + lifted


def _secret_names(state: RunState) -> set[str]:
    """Those that the goal mentions, and those already typed."""
    typed = {s.action.value for s in state.steps if s.action.operation is Operation.TYPE and not s.action.text}
    return {name for name, _ in re.findall(PLACEHOLDER, state.goal)} | typed - {"", *(v.name for v in state.values)}


def resumed_run(stored: RunState, given: Given, kept: list[Value], approve: bool) -> tuple[RunState, list[Value]]:
    """`kept` are the run's secrets that this process still holds. What is given now wins over them."""
    variables = environment() if stored.secret_variables else {}
    afresh = [Value(name, variables[name], secret=True) for name in stored.secret_variables if variables.get(name)]
    # `--secret CARD_NUMBER` stands for the secret that the run knows as "card number".
    known = {flag_name(name): name for name in _secret_names(stored)}
    latest = {flag_name(value.name): value for value in [*kept, *afresh, *given.values]}
    secrets = [Value(known.get(key, v.name), v.text, True) for key, v in latest.items() if v.secret or key in known]
    state = Mask(secrets).reveal(stored)
    state.goal = stored.goal
    plain = [value for value in [*state.values, *given.plain] if flag_name(value.name) not in known]
    state.values = list({flag_name(value.name): value for value in plain}.values())
    state.secret_variables = list(dict.fromkeys([*stored.secret_variables, *given.variables]))
    if state.approval:
        # This yes is for what was shown, and for nothing after it. It outlasts a pause for a value.
        state.approval.granted = approve or (state.approval.granted and state.status is Status.NEEDS_VALUE)
    else:
        state.approve_all |= approve
    return state, secrets


def _still_needed(state: RunState, secret: str, tab_stays: bool) -> bool:
    """Whether a resume will have to type a secret: for the first time, or again into a page that is lost."""
    typed = [step.number for step in state.steps if step.action.value == secret]
    if not typed:
        return state.status is Status.NEEDS_VALUE
    sent = any(step.effect.navigated or step.effect.requests for step in state.steps[typed[-1] :])
    return not sent and not tab_stays


def resume_flags(state: RunState, secrets: Iterable[str], settings: Settings) -> list[str]:
    """What a new process must be told again, beside the run's id."""
    unstored = [name for name in secrets if name not in state.secret_variables]
    needed = [flag_name(name).upper() for name in unstored if _still_needed(state, name, bool(settings.cdp))]
    flags = [f"--secret {shlex.quote(name)}" for name in [*state.secret_variables, *needed]]
    flags += [f"--cdp {shlex.quote(settings.cdp)}"] if settings.cdp else []
    return flags + ([] if settings.network_wait else ["--no-network-wait"])
