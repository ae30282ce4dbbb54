import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack

import pytest

from bench.jev.standin import KEY, Policy, StandIn
from jevelin import Agent
from tests.support.chrome import Chrome


@pytest.fixture
def jev(monkeypatch: pytest.MonkeyPatch) -> Iterator[StandIn]:
    """The stand-in, with its address and key in the environment. It picks the first option unless told otherwise."""
    standin = StandIn()
    monkeypatch.setenv("TYPESAFE_BASE_URL", standin.url)
    monkeypatch.setenv("TYPESAFE_API_KEY", KEY)
    yield standin
    standin.close()


@pytest.fixture
def agent_with(chrome: Chrome) -> Iterator[Callable[..., Agent]]:
    with ExitStack() as agents:
        yield lambda **settings: agents.enter_context(Agent(cdp=chrome.address, **settings))


def picks(*patterns: str, yes: str = "", chance: float = 1.0) -> Policy:
    """Chooses the option that matches the earliest pattern, or none. Says yes to the questions that match `yes`."""

    def policy(state, question):
        if question["type"] != "choice":
            return chance * bool(yes and re.search(yes, question["instructions"]))
        options = question["criteria"].items()
        return next((name for pattern in patterns for name, text in options if re.search(pattern, text)), "none")

    return policy
