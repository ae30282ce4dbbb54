"""Calls on the writer at the two moments that a goal can need it, and pauses the run if there is none."""

import re

from jevelin.core.goal_reading import read_goal
from jevelin.core.goals.composing import field_for, given_for, read_composing
from jevelin.core.goals.goal import Goal, Intent, Task
from jevelin.core.goals.survey import name_records
from jevelin.core.language.words import key_set, plain, shorten
from jevelin.core.pages.forms import words_of
from jevelin.core.pages.human_check import shows_human_check
from jevelin.core.pages.page import Control, Page
from jevelin.core.ports import Meaning, Writer
from jevelin.core.runs import stops
from jevelin.core.runs.state import Finding, RunState, Verdict
from jevelin.core.runs.vault import Vault
from jevelin.core.secrecy.values import Value

_SUPPORTING_WORDS = 3


class Writing:
    def __init__(self, state: RunState, vault: Vault, writer: Writer | None, meaning: Meaning) -> None:
        self._state, self._vault, self._writer, self._meaning = state, vault, writer, meaning
        self._asked = read_composing(state.goal)
        self.goal = Goal(self._asked.goal or state.goal, [], [])
        """Without tasks until it has been read."""

    async def read_goal(self) -> None:
        if self._asked.goal:
            read = await read_goal(self._asked.goal, self._vault.values, self._meaning)
            self.goal.tasks, self.goal.limits = read.tasks, read.limits
            for index, names in self._state.picks:
                name_records(self.goal, index, names)

    async def compose(self, task: Task, page: Page) -> bool:
        """Once the page has a field for the task's text, makes that text a value named after the field."""
        asked, state = self._asked, self._state
        for kind in asked.kinds if task.intent in (Intent.FILL, Intent.CHANGE) else []:
            if task.says(kind) and (box := field_for(kind, page, state.values)):
                given = given_for(kind, box, state.values)
                text = given.text if given else await self._text_for(kind, box, page)
                state.values = [*(value for value in state.values if value is not given), Value(box.label, text)]
                # The site need not call it what the goal does, and from here on the field stands for it.
                if not words_of(box) & key_set(kind):
                    asked.goal = re.sub(rf"(?i)\b{kind}\b", "text", asked.goal, count=1)
                asked.kinds.remove(kind)
                await self.read_goal()
                return True
        return False

    async def _text_for(self, kind: str, box: Control, page: Page) -> str:
        if self._writer is None:
            raise stops.lacking([kind], self._state.id)
        self._check(page)
        return await self._writer.compose(self._state.goal, box, page, self._vault.mask)

    async def answer(self, page: Page) -> Finding | None:
        """The prose that the goal ends by asking for. It counts only with a quotation that the page bears out."""
        if not self._asked.prose:
            return None
        if page.status >= 400:
            raise stops.error_page(page)
        if self._writer is None:
            raise stops.no_writer(self._state.id)
        self._check(page)
        prose = await self._writer.answer(self._state.goal, page, self._vault.mask)
        shown = " ".join(word for line in page.lines for word in plain(line.text))
        quotes = [q for q in prose.quotes if len(plain(q)) >= _SUPPORTING_WORDS and " ".join(plain(q)) in shown]
        if not quotes:
            raise stops.unsupported_prose()
        evidence, text = shorten(" … ".join(quotes), 600), " ".join(prose.text.split())
        return Finding("the writer's answer", Verdict.CONFIRMED, evidence, page.url, len(self._state.steps), text)

    def _check(self, page: Page) -> None:
        if shows_human_check(page):
            raise stops.human_check(page, self._state.id)
