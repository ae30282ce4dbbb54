"""Holds a run's secrets. Everything else knows them by name only."""

from collections.abc import Sequence
from typing import TypeVar
from urllib.parse import unquote, urlsplit

from jevelin.core.pages.forms import is_code_field
from jevelin.core.runs.state import RunState
from jevelin.core.secrecy.secrets import Mask
from jevelin.core.secrecy.values import Value
from jevelin.core.steps.actions import Action, Operation

T = TypeVar("T")


class Vault:
    def __init__(self, state: RunState, secrets: Sequence[Value], earlier: Sequence[Value] = ()) -> None:
        """`earlier` are the secrets of the tab's earlier runs, which its page may still show. They are only hidden."""
        self._state, self._earlier = state, earlier
        self.secrets = {value.name: value for value in secrets}
        self.mask = self._new_mask()

    @property
    def values(self) -> list[Value]:
        """All the run's values, the secrets without their text."""
        return [*self._state.values, *(Value(name, "", secret=True) for name in self.secrets)]

    def hide(self, data: T) -> T:
        return self.mask.hide(data)

    def add(self, secrets: Sequence[Value]) -> None:
        """Also takes in a new start address, and whatever has joined the earlier secrets."""
        self.secrets |= {value.name: value for value in secrets}
        self.mask = self._new_mask()

    def text_of(self, action: Action) -> str:
        return self.secrets[action.value].text if action.value in self.secrets else action.text

    def lacks(self, action: Action) -> bool:
        """Whether an earlier process typed a secret that this one was not given."""
        typed_by_name = action.operation is Operation.TYPE and bool(action.value) and not action.text
        return typed_by_name and all(value.name != action.value for value in self.values)

    def conceal(self, action: Action) -> None:
        """Whatever goes into a secret field is a secret from then on, whatever its name."""
        field = action.target
        is_the_goals_code = field and is_code_field(field) and not action.value and action.text in self._state.goal
        if is_the_goals_code:
            return  # The goal has it in the open, and a verdict has to account for it.
        if action.operation is Operation.TYPE and field and field.secret and action.text:
            name = action.value or field.label
            self.secrets[name] = Value(name, action.text, secret=True)
            action.value, action.text = name, ""
            self._state.values = [value for value in self._state.values if value.name != name]
            self.mask = self._new_mask()

    def _new_mask(self) -> Mask:
        # A password in the address is for the browser: it is hidden, but never offered for typing.
        in_address = Value("address", unquote(urlsplit(self._state.start_url).password or ""), secret=True)
        return Mask([*self._state.values, *self.secrets.values(), in_address, *self._earlier])
