"""What each row of a batch is to do: its own cells, together with what was given for all rows."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from jevelin.api.flows import Flows, FlowSource, needed_parameters, replay_of
from jevelin.api.given import Given, Secrets, read_given
from jevelin.api.settings import Settings
from jevelin.core.errors import UsageError
from jevelin.core.flows.model import Flow
from jevelin.core.flows.template import fill_address, fill_goal, key_of, names_in, templated
from jevelin.core.secrecy.secrets import lift_secrets, placeholder
from jevelin.core.secrecy.values import MOST_VALUES, is_secret_name
from jevelin.reading.cells import inert

__all__ = ["MOST_VALUES", "Brief", "Chore", "inert", "key_of"]

GOAL, URL = "goal", "url"


@dataclass
class Chore:
    goal: str
    url: str
    values: dict[str, str]
    secrets: dict[str, str] = field(repr=False)
    approve: bool
    parameters: dict[str, str] = field(default_factory=dict)
    """Every value that is no secret, whether it is entered or only fills the goal."""
    flow: Flow | None = None

    @property
    def lesson(self) -> tuple[str, str]:
        """Rows that share it can follow one flow."""
        return templated(self.goal, self.parameters), urlsplit(self.url).netloc


class Brief:
    def __init__(
        self,
        settings: Settings,
        goal: str | None = None,
        url: str | None = None,
        flow: FlowSource | None = None,
        values: Mapping[str, object] | None = None,
        secrets: Secrets = (),
        approve: bool = False,
    ) -> None:
        if goal and flow:
            raise UsageError("A flow has its own goal.", "Give --goal or --flow, not both.")
        given = read_given(values, secrets)
        self._goal, self._url, self._approve = goal or "", url or "", approve
        self._flow = Flows(settings.home).load(flow) if flow else None
        self._values = {value.name: value.text for value in given.plain}
        self._secrets = {value.name: value.text for value in given.secrets}

    @property
    def expected(self) -> set[str]:
        """Names that tell the header from a title above it."""
        named = self._flow.parameters if self._flow else names_in(f"{self._goal} {self._url}")
        return {GOAL, URL, *named}

    def check(self, columns: Sequence[str]) -> None:
        """Refuses a table that no row of could be run."""
        keys, listed = {key_of(name) for name in columns}, f"Its columns are: {', '.join(columns)}."
        if GOAL in keys and (self._goal or self._flow):
            raise UsageError("The file has a goal column, and a goal or flow was given too.", "Leave one of them out.")
        if not (GOAL in keys or self._goal or self._flow):
            raise UsageError("The file has no goal column.", f"{listed} Add one, or give --goal or --flow.")
        if not (keys & {GOAL, URL} or self._url or self._flow or "://" in self._goal):
            raise UsageError("The file has no url column.", f"{listed} Add one, or give --url.")
        plain = {key_of(name) for name in (*columns, *self._values) if not is_secret_name(name)} - {URL}
        needed = needed_parameters(self._flow, plain) if self._flow else names_in(self._goal)
        keys |= {key_of(name) for name in (*self._values, *self._secrets)}
        if lacking := [name for name in (*needed, *names_in(self._url)) if name not in keys]:
            raise UsageError(f'The file has no column "{lacking[0]}".', f"{listed} Add it, or give it with --value.")
        if self._flow:
            if not keys & {URL, *self._flow.parameters}:
                advice = f"{listed} The flow takes: {', '.join(self._flow.parameters) or 'nothing'}."
                raise UsageError("No column is a parameter of the flow, so every row would do the same.", advice)
            secrets = self._secrets | {name: "?" for name in columns if is_secret_name(name)}
            replay_of(self._flow, Given(read_given(None, secrets).values, []))

    def _split(self, cells: Mapping[str, str]) -> tuple[str, str, dict[str, str], dict[str, str]]:
        own = {key_of(name): text for name, text in cells.items()}
        values = {name: text for name, text in cells.items() if key_of(name) not in (GOAL, URL)}
        for name, text in self._values.items():
            if not own.get(key_of(name)):
                values = {other: held for other, held in values.items() if key_of(other) != key_of(name)} | {name: text}
        secrets = self._secrets | {name: text for name, text in values.items() if text and is_secret_name(name)}
        values = {name: text for name, text in values.items() if not is_secret_name(name)}
        return own.get(GOAL) or self._goal, own.get(URL) or self._url, values, secrets

    def identity(self, cells: Mapping[str, str]) -> str:
        """The same for a row wherever it stands in the file. No secret goes into it."""
        goal, url, values, _ = self._split(cells)
        goal = self._flow.goal if self._flow else lift_secrets(goal, ())[0]
        held = sorted((key_of(name), text) for name, text in values.items() if text)
        return hashlib.sha256(json.dumps([goal, url, held]).encode()).hexdigest()[:24]

    def inputs(self, cells: Mapping[str, str]) -> dict[str, str]:
        """The cells as a result may repeat them."""
        shown = {name: text for name, text in cells.items() if not is_secret_name(name)}
        return {name: lift_secrets(text, ())[0] if key_of(name) == GOAL else text for name, text in shown.items()}

    def chore(self, cells: Mapping[str, str]) -> Chore:
        goal, url, values, secrets = self._split(cells)
        texts = {key_of(name): text for name, text in values.items()}
        known = texts | {key_of(name): placeholder(name) for name in secrets}
        # Braces in a cell are the cell's own, unless all of them name columns.
        in_goal, in_url = names_in(goal), names_in(url)
        in_goal *= goal == self._goal or known.keys() >= {*in_goal}
        in_url *= url == self._url or texts.keys() >= {*in_url}
        if empty := [name for name in in_goal if not known.get(name)] + [n for n in in_url if not texts.get(n)]:
            raise UsageError(f'The cell "{empty[0]}" is empty.', "Fill it in.")
        url = fill_address(url, texts) if in_url else url
        if self._flow:
            if not any(texts.values()) and not url:
                raise UsageError("The row has no values.", "Fill it in, or remove it.")
            return Chore("", url, values, secrets, self._approve, flow=self._flow)
        if not goal:
            raise UsageError("The goal is empty.", "Fill it in, or remove the row.")
        entered = {name: text for name, text in values.items() if text and key_of(name) not in in_goal}
        filled = {name: text for name, text in texts.items() if text}
        return Chore(fill_goal(goal, known) if in_goal else goal, url, entered, secrets, self._approve, filled)
