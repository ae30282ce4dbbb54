"""jevelin for a harness that observes, lets the agent act once, and observes again."""

from collections.abc import Iterator
from dataclasses import dataclass

from jevelin import Agent, JevelinError, Result, Status, StepReport, UsageError


@dataclass
class View:
    url: str
    screenshot: bytes
    """A PNG of the window. Empty if the browser could give none."""


class Episode:
    """One task, from its start page. Nothing is approved, so a commitment ends it."""

    def __init__(self, agent: Agent, goal: str, url: str) -> None:
        self._agent = agent
        self._results: Iterator[Result] = agent.steps(goal)
        try:
            opened = agent.open(url)
            self.result = Result(Status.RUNNING, "", opened.url)
        except UsageError:
            raise
        except JevelinError as error:
            self.result = Result(Status.ERROR, "", url, reason=error.reason, detail=error.message)

    @property
    def has_ended(self) -> bool:
        return self.result.status is not Status.RUNNING

    def observe(self) -> View:
        try:
            return View(self.result.url, self._agent.screenshot())
        except JevelinError:
            return View(self.result.url, b"")

    def act(self) -> list[StepReport]:
        """Carries out one decision, which may be a whole form, or nothing but the verdict."""
        taken, self.result = len(self.result.steps), next(self._results)
        return self.result.steps[taken:]
