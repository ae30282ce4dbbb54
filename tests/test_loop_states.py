"""The real loop, decider and store on a site in memory, with a fault, a cancellation or a kill at any call."""

import asyncio
import contextlib
import tempfile
import time
from pathlib import Path
from unittest import mock

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jevelin import Finished, Operation, Status, UsageError
from jevelin.api.given import read_given
from jevelin.api.request import resumed_run
from jevelin.core.errors import BrowserError, StoreError
from jevelin.core.loop import Ports, Run
from jevelin.core.pages.page import Control, Form, Line, Page, Request
from jevelin.core.ports import Checkpoint
from jevelin.core.runs.state import RunState, Visit
from jevelin.core.runs.vault import Vault
from jevelin.deciders.embedded.decider import EmbeddedDecider
from jevelin.deciders.embedded.encoder import shared_encoder
from jevelin.store.runs import RunStore

URL = "https://reports.example/"
FAULTS = {"crash": BrowserError("It is gone.", "Run the goal again."), "timeout": TimeoutError(), "bug": KeyError()}


class Killed(BaseException):
    """From then on the process neither acts nor stores."""


class Fate:
    """Counts the calls to the driver and the store, each before and after its work, and fails at one of them."""

    def __init__(self, kind, countdown):
        self._kind, self._countdown, self.struck = kind, countdown, False

    def __call__(self, in_store):
        if self.struck and self._kind == "kill":
            raise Killed
        self._countdown -= 1
        if self._countdown < 0 and self._kind == "full disk" and in_store:
            raise StoreError("The disk is full.", "Free some space.")
        if self._countdown < 0 and self._kind in (*FAULTS, "cancel", "kill") and not self.struck:
            self.struck = self._kind == "kill" or not in_store
            if self.struck:
                raise {**FAULTS, "cancel": asyncio.CancelledError(), "kill": Killed()}[self._kind]


class Driver:
    checkpoint = mock.create_autospec(Checkpoint, instance=True)

    def __init__(self, received, fate):
        self._received, self._fate, self._name, self._sent, self._news = received, fate, "", False, []

    async def read(self, patience):
        self._fate(False)
        news, self._news = self._news, []
        if self._sent:
            lines = [Line("Thank you", 1), Line("The report has been sent.", tone="success")]
            return Page(URL + "send", "Thank you", lines=lines, document="d2", from_post=True, requests=news)
        name = Control("d1e1", "textbox", "Name", 1, self._name, "text", form=0, required=True, filled=bool(self._name))
        button = Control("d1e2", "button", "Send report", 2, form=0, submits=True)
        lines = [Line("Report", 1), Line("Name", term=True), Line("Send report", only_controls=True)]
        return Page(URL, "Report", "en", [name, button], lines, [Form("post", URL + "send")], document="d1")

    async def perform(self, action, text, *, confirm):
        self._fate(False)
        if action.operation is Operation.TYPE:
            self._name = text
        elif action.operation in (Operation.CLICK, Operation.PRESS):
            self._received.append(self._name)
            self._sent, self._news = True, [Request("POST", URL + "send", 200)]
        self._fate(False)

    async def suspend(self):
        self._fate(False)
        return Visit(URL)

    async def restore(self, visit):
        self._fate(False)
        return False


class Store:
    def __init__(self, store, fate):
        self._store, self._fate = store, fate

    def __getattr__(self, name):
        def save(*arguments):
            self._fate(True)
            getattr(self._store, name)(*arguments)

        return save


async def leg(store, received, fate, first, gives_name, approves):
    """One process's go at the run. Gives its result, if it lived to give one."""
    values = read_given({"name": "Ada"} if gives_name else {}, ())
    state = RunState("r1", "Send the report", URL, values.plain, approves)
    if not first:
        state, _ = resumed_run(store.paused("r1"), values, [], approves)
        store.claim("r1")
    meaning = shared_encoder("")
    ports = Ports(Driver(received, fate), EmbeddedDecider(meaning), meaning, Store(store, fate), time.perf_counter)
    run = Run(state, Vault(state, []), ports)
    try:
        events = [event async for event in run.events()]
    except asyncio.CancelledError:
        return run.cut_short()
    except Killed:
        return None
    assert [isinstance(event, Finished) for event in events] == [False] * (len(events) - 1) + [True]
    return events[-1].result


FATES = st.builds(Fate, st.sampled_from(["none", "kill", "cancel", "full disk", *FAULTS]), st.integers(0, 22))
LEGS = st.lists(st.tuples(FATES, st.booleans(), st.booleans()), min_size=1, max_size=4)


@settings(max_examples=200, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(LEGS)
def test_however_its_legs_end_a_run_sends_at_most_once_only_with_leave_and_says_so(legs):
    received, approved = [], False
    calm = [(Fate("none", 0), True, True) for _ in range(2)]
    earlier_processes_are_gone = mock.patch("jevelin.store.runs.has_ended", lambda owner: True)
    with (
        tempfile.TemporaryDirectory() as home,
        earlier_processes_are_gone,
        contextlib.closing(RunStore(Path(home))) as store,
    ):
        for number, (fate, gives_name, approves) in enumerate(legs + calm):
            try:
                result = asyncio.run(leg(store, received, fate, number == 0, gives_name, approves))
            except UsageError as refusal:
                assert not (received and "status is done" not in refusal.message) or "Check" in refusal.next_step
                break
            approved |= approves
            assert received in ([], ["Ada"] * approved)
            if result and received:
                assert result.done or ("Check" in result.next_step and not result.resumable)
            if result and not received:
                assert not result.done
            if result and result.status.is_pause:
                assert store.paused("r1").status is result.status
            if received:
                assert any(step.commits and step.outcome != "not_executed" for step in store.recorded("r1")[2].steps)
        else:
            assert store.recorded("r1")[0].status == Status.DONE
