"""What is typed into the panel: a goal, and after it any lines of `name=value`."""

import re
from dataclasses import dataclass

from jevelin.core.conversation.messages import bare_address_in, without_login
from jevelin.core.goals.start import address_to_start_at
from jevelin.core.runs.state import Limits, RunState, new_run_id
from jevelin.core.secrecy.secrets import Mask, lift_secrets
from jevelin.core.secrecy.values import Value, is_secret_name

# Elsewhere in a goal, a domain is more often a thing on the open page than a place to go.
_GOES_TO = re.compile(r"(?i)(please )?(go to|visit|open|on) \S+[.:]\w")
_VALUE = re.compile(r"\s*([^\W\d][\w -]{0,60}?)\s*=\s*(\S.*?)\s*")


@dataclass
class Message:
    state: RunState
    secrets: list[Value]
    shown: str
    """Without its secrets."""


def read_message(text: str) -> Message:
    lines = text.splitlines()
    given: list[Value] = []
    while len(lines) > 1 and ((found := _VALUE.fullmatch(lines[-1])) or not lines[-1].strip()):
        lines.pop()
        if found:
            given.insert(0, Value(found[1], found[2], is_secret_name(found[1])))
    goal, lifted = lift_secrets("\n".join(lines).strip(), (value.name for value in given))
    plain, secrets = [v for v in given if not v.secret], [v for v in given if v.secret] + lifted
    start = address_to_start_at(goal) or (bare_address_in(goal) if _GOES_TO.match(goal) else "")
    # A human check is a card, which waits for as long as the person likes.
    state = RunState(new_run_id(), goal, start, plain, limits=Limits(person_seconds=0))
    shown = "\n".join([without_login(goal), *(f"{value.name}={value.text}" for value in plain)])
    return Message(state, secrets, Mask([*plain, *secrets]).hide(shown))
