"""Runs the real loop and browser with a decider that follows a script, to try one action at a time."""

import asyncio
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from jevelin import Finished, Result
from jevelin.browser.attach import attached
from jevelin.browser.driver import TabDriver
from jevelin.core.loop import Ports, Run
from jevelin.core.pages.page import Page
from jevelin.core.ports import Situation
from jevelin.core.runs.state import RunState
from jevelin.core.runs.vault import Vault
from jevelin.core.secrecy.values import Value
from jevelin.core.steps.actions import Action, Decision, Operation, Plan
from jevelin.deciders.embedded.encoder import shared_encoder
from jevelin.store.runs import RunStore

Move = Callable[[Page], Action]


def act(operation: str, name: str = "", text: str = "", **more) -> Move:
    """The action on the control of that name, on whatever page the run has reached."""

    def move(page: Page) -> Action:
        target = next(control for control in page.controls if control.name == name) if name else None
        return Action(Operation(operation), target, text, **more)

    return move


class Script:
    def __init__(self, moves: Sequence[Move]) -> None:
        self._moves = iter(moves)
        self.pages: list[Page] = []
        """What it was shown before each move, and after the last."""

    async def decide(self, situation: Situation) -> Decision:
        self.pages.append(situation.page)
        move = next(self._moves, None)
        return Decision("script", [Plan([move(situation.page)])] if move else [])


def play(script: Script, state: RunState, cdp: str, home: Path, secrets: Sequence[Value] = ()) -> Result:
    async def main() -> Result:
        async with attached(cdp) as connection:
            driver, store = await TabDriver.open(connection), RunStore(home)
            run = Run(state, Vault(state, secrets), Ports(driver, script, shared_encoder(""), store, time.perf_counter))
            results = [event.result async for event in run.events() if isinstance(event, Finished)]
            store.close()
            return results[0]

    return asyncio.run(main())
