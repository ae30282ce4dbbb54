"""Turns what a caller asks for into the state of a new or a resumed run."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass

from jevelin.api.checks import allowed_hosts, checked_text, checked_url, checked_yes
from jevelin.api.given import Given, lift_files
from jevelin.api.settings import Settings, environment
from jevelin.core.errors import UsageError
from jevelin.core.goals.start import address_to_start_at
from jevelin.core.runs.state import Limits, RunState, Status, new_run_id
from jevelin.core.secrecy.secrets import PLACEHOLDER, Mask, lift_secrets
from jevelin.core.secrecy.values import (
    GOAL_LIMIT,
    Value,
    flag_name,
)
from jevelin.core.steps.actions import Operation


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


def new_run(
    goal: str, url: str | None, given: Given, approve: bool, settings: Settings
) -> tuple[RunState, list[Value]]:
    """The run's state, and its secrets, which the state never holds."""
    if not re.search(r"\w", checked_text(goal, "The goal", GOAL_LIMIT)):
        raise UsageError("The goal is empty.", 'Say what to do, as in: jevelin run "Open the pricing page" URL')
    goal, lifted = lift_secrets(goal.strip(), (value.name for value in given.values))
    goal, files = lift_files(goal)
    url = url or address_to_start_at(goal)
    state = RunState(
        new_run_id(),
        goal,
        start_url=checked_url(url, settings) if url else "",
        values=given.plain + [file for file in files if all(file.file != value.file for value in given.plain)],
        approve_all=checked_yes(approve, "approve"),
        limits=Limits(settings.steps, settings.timeout, settings.human_wait),
        allowed_hosts=allowed_hosts(settings),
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
    approve = checked_yes(approve, "approve")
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
