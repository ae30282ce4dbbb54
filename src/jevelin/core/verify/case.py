"""What there is to go on in judging one task."""

from collections.abc import Sequence
from dataclasses import dataclass

from jevelin.core.evidence import coverage
from jevelin.core.goals.goal import Goal, Task
from jevelin.core.language.words import shorten
from jevelin.core.pages.page import Page
from jevelin.core.runs.state import Verdict
from jevelin.core.secrecy.values import Value
from jevelin.core.steps.actions import Answer
from jevelin.core.steps.trail import Step

Judgement = tuple[Verdict, str]


def not_met(why: str) -> Judgement:
    return Verdict.NOT_MET, why


def confirmed(quote: str) -> Judgement:
    return Verdict.CONFIRMED, shorten(quote, 300)


@dataclass
class Case:
    goal: Goal
    index: int
    values: Sequence[Value]
    page: Page
    steps: Sequence[Step]
    since: int
    """The number of the last step taken before this task began."""
    answer: Answer | None = None

    def __post_init__(self) -> None:
        self.task = self.goal.tasks[self.index]
        self.acted = [step for step in self.steps if step.acted]
        self.own = [step for step in self.acted if step.number > self.since]

    @property
    def next_task(self) -> Task | None:
        return next(iter(self.goal.tasks[self.index + 1 :]), None)

    def objection(self, steps: Sequence[Step]) -> str:
        """Why these, the run's latest steps, do not account for the task's words."""
        earlier = self.acted[: len(self.acted) - len(steps)]
        return coverage.objection(self.task, steps, earlier, self.page)
