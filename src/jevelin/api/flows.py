"""Flows: saving a verified run, and preparing its replay with other values."""

import contextlib
import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from jevelin.api.given import Given, existing_file
from jevelin.api.orders import DIRECT_GOAL
from jevelin.api.settings import load_settings
from jevelin.core.errors import UsageError
from jevelin.core.flows.model import Flow, Move
from jevelin.core.flows.recording import record, with_secret_names
from jevelin.core.flows.route import route_for
from jevelin.core.flows.template import fill_address, fill_goal, key_of, mentions, names_in
from jevelin.core.runs.state import Status
from jevelin.core.secrecy.secrets import Mask
from jevelin.core.secrecy.values import Value, account_name, flag_name, is_secret_name
from jevelin.store.flows import SUFFIX, FlowShelf, read_flow, write_flow
from jevelin.store.runs import RunStore

FlowSource = Flow | str | Path
"""A flow, its name, or the path of its file."""
_RECENT_RUNS = 200


@dataclass
class SavedFlow:
    name: str
    path: str
    flow: Flow | None
    problem: str = ""
    """Why its file cannot be read."""

    def to_dict(self) -> dict[str, Any]:
        flow = self.flow
        about = {"goal": flow.goal, "parameters": flow.parameters, "secrets": flow.secrets} if flow else {}
        return {"name": self.name, "path": self.path} | (about or {"problem": self.problem})

    def __str__(self) -> str:
        takes = f" (takes {', '.join(self.flow.parameters)})" if self.flow and self.flow.parameters else ""
        return f"{self.name}: {self.flow.goal if self.flow else self.problem}{takes}"


def outline_of(flow: Flow) -> list[str]:
    rows = [("from", flow.url), *(("value", f"{name}={text}") for name, text in flow.parameters.items())]
    about = [f"  {kind:<9} {text}" for kind, text in [*rows, *(("secret", name) for name in flow.secrets)]]
    steps = [f"{number:>3}  {move}" + "  (commits)" * move.commits for number, move in enumerate(flow.steps, 1)]
    return [flow.goal, *about, *steps]


class Flows:
    """The flows in a home folder. Wherever a name is taken, so is the path of a `.toml` file."""

    def __init__(self, home: str | Path | None = None) -> None:
        self._home = Path(load_settings(home=home).home)
        self._shelf = FlowShelf(self._home)

    def path_of(self, name: str | Path) -> Path:
        is_a_path = isinstance(name, Path) or name.lower().endswith(SUFFIX) or os.sep in name
        return Path(name).expanduser() if is_a_path else self._shelf.path_of(str(name))

    def of_run(self, run_id: str | None = None, parameters: Mapping[str, str] | None = None) -> Flow:
        """By default, of the latest run that is done. `parameters` names further words of its goal."""
        with contextlib.closing(RunStore(self._home)) as store:
            done = (
                run.run_id
                for run in store.latest(_RECENT_RUNS)
                if run.status == Status.DONE and run.goal != DIRECT_GOAL
            )
            if not (run_id := run_id or next(done, None)):
                raise UsageError("No recent run is done.", "Run a goal first.")
            summary, _, state = store.recorded(run_id)
        if summary.status != Status.DONE or not state.findings:
            raise UsageError(f"Run {run_id} was not verified, so it cannot be a flow.", "Use a run that is done.")
        known = {key_of(name): text for name, text in (parameters or {}).items()}
        for name, text in known.items():
            if is_secret_name(name):
                raise UsageError(f'"{name}" names a secret, and a flow holds none.', "Give it with --secret to a run.")
            if not mentions(state.goal, text):
                raise UsageError(f'The goal does not hold the words given for "{name}".', f"It is: {state.goal}")
        return record(state, known)

    def save(
        self,
        name: str | Path,
        run_id: str | None = None,
        *,
        parameters: Mapping[str, str] | None = None,
        overwrite: bool = False,
    ) -> Flow:
        path, flow = self.path_of(name), self.of_run(run_id, parameters)
        if path.exists() and not overwrite:
            raise UsageError(f'There is already a flow "{name}".', "Choose another name, or overwrite it.")
        write_flow(flow, path)
        return flow

    def load(self, source: FlowSource) -> Flow:
        return source if isinstance(source, Flow) else read_flow(self._existing(source))

    def delete(self, name: str | Path) -> None:
        path = self._existing(name)
        if path.stem != name:  # A path may name any file at all.
            read_flow(path)
        path.unlink()

    def list(self) -> list[SavedFlow]:
        found = []
        for name in self._shelf.names():
            path = self._home / "flows" / f"{name}{SUFFIX}"
            try:
                found.append(SavedFlow(name, str(path), read_flow(path)))
            except UsageError as error:
                found.append(SavedFlow(name, str(path), None, error.message))
        return found

    def export(self, source: FlowSource | None = None, *, pytest: bool = False) -> str:
        """A Playwright for Python script, or test, for a flow or for the id of a run."""
        from jevelin.core.flows.script import script_for

        is_a_run = isinstance(source, str) and re.fullmatch(r"[\w.-]+", source) and not self.path_of(source).is_file()
        if source and not is_a_run:
            return script_for(self.load(source), pytest)
        return script_for(self.of_run(str(source or "")), pytest)

    def _existing(self, name: str | Path) -> Path:
        if not (path := self.path_of(name)).is_file():
            names = ", ".join(self._shelf.names()[:20])
            raise UsageError(f'There is no flow "{name}".', f"The flows are: {names}." if names else "Save one first.")
        return path


@dataclass
class Replay:
    """What a run needs in order to follow a flow."""

    goal: str
    url: str
    given: Given
    route: list[Move]


def needed_parameters(flow: Flow, given: Collection[str]) -> list[str]:
    """Those whose saved value may not be mixed with new ones.

    The account may. So may the goal's own words, unless a name that the flow does not know may be meant for them.
    """
    account = account_name(Value(name, "") for name in flow.values) if flow.secrets else None
    names = flow.values if flow.parameters.keys() >= {*given} else flow.parameters
    return [name for name in names if not (account and account.name == name)]


def checked_name(name: str) -> str:
    """For callers who may use the saved flows, and no other file."""
    if not re.fullmatch(r"\w[\w.-]*", name) or name.lower().endswith(SUFFIX):
        raise UsageError("That cannot name a flow.", "Use letters, digits and dashes.")
    return name


def _secret_names(flow: Flow, given: list[Value]) -> dict[str, str]:
    names = {saved: v.name for saved in flow.secrets for v in given if key_of(v.name) == key_of(saved)}
    lacking = [name for name in flow.secrets if name not in names]
    spare = [value.name for value in given if value.name not in names.values()]
    if len(lacking) == len(spare) == 1:
        return names | {lacking[0]: spare[0]}
    if lacking:
        flags = " ".join(f"--secret {flag_name(name).upper()}" for name in lacking)
        raise UsageError(f"The flow needs the secret {', '.join(lacking)}.", f"Give it as in {flags}.")
    return names


def replay_of(flow: Flow, given: Given, url: str | None = None) -> Replay:
    """With no values it repeats the saved ones. With some it needs all: the saved ones may be another person's."""
    flow = with_secret_names(flow, _secret_names(flow, given.secrets))
    new = {key_of(value.name): value for value in given.plain}
    if new and (lacking := [name for name in needed_parameters(flow, new) if name not in new]):
        advice = f"Give each of its values, or none to repeat the saved ones. It takes: {', '.join(flow.parameters)}."
        raise UsageError(f"The flow needs a value for: {', '.join(lacking)}.", advice)
    texts = flow.parameters | {name: value.text for name, value in new.items()}
    if empty := [name for name in names_in(f"{flow.goal} {flow.url}") if not texts[name].strip()]:
        raise UsageError(f'The value "{empty[0]}" is empty, and the goal needs it.', "Fill it in.")
    entered = {*flow.values} | (new.keys() - flow.parameters.keys())
    values = [new.get(name) or Value(name, text, file=existing_file(text)) for name, text in texts.items()]
    values = [value for value in values if key_of(value.name) in entered and value.text]
    start = url or fill_address(flow.url, texts)
    secrets = Mask(given.secrets)
    route = [
        replace(move, text=secrets.reveal(move.text)) if not move.is_entry else move
        for move in route_for(flow, texts, start)
    ]
    goal = fill_goal(flow.goal, texts)
    return Replay(goal, secrets.reveal(start), replace(given, values=[*values, *given.secrets]), route)
