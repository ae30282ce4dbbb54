"""How far a run has come: which tasks the verifier has confirmed, and which one is next."""

from jevelin.core.actions import Action, Answer, Operation
from jevelin.core.forms import is_search_field, is_sign_in
from jevelin.core.goal import Goal, Intent
from jevelin.core.page import Page
from jevelin.core.ports import Meaning, Situation
from jevelin.core.state import Finding, RunState, Verdict
from jevelin.core.trail import Step
from jevelin.core.vault import Vault
from jevelin.core.verify import Verifier


class Progress:
    def __init__(self, state: RunState, goal: Goal, vault: Vault, meaning: Meaning) -> None:
        self._state, self._goal, self._vault, self._meaning = state, goal, vault, meaning
        self._steps_before = len(state.steps)
        self.unmet: Finding | None = None
        """The verifier's word on the first task that is not confirmed."""
        self.answer: Answer | None = None
        """What the decider proposes from the present page."""
        self.judged: list[Answer] = []
        """All that it has proposed from that page."""

    @property
    def fresh_steps(self) -> list[Step]:
        """Those taken since the run began, or was last resumed."""
        return self._state.steps[self._steps_before :]

    async def review(self, page: Page) -> list[Finding]:
        """Brings the findings up to date, and returns the new ones."""
        findings, tasks = self._state.findings, self._goal.tasks
        known = list(findings)
        self._reopen_latest()
        self.unmet = None
        while len(findings) < len(tasks):
            finding = await self._verifier(page).finding()
            if finding.verdict is not Verdict.CONFIRMED:
                self.unmet = finding
                break
            findings.append(finding)
            if finding.answer and len(findings) < len(tasks):
                self.answer, self.judged = None, []
        return [finding for finding in findings if finding not in known]

    def situation(self, page: Page) -> Situation:
        state = self._state
        own = [step for step in state.steps if step.number > self._since() and not step.aside]
        index, values, mask = len(state.findings), self._vault.values, self._vault.mask
        return Situation(state.id, self._goal, index, values, page, state.steps, own, self.answer, self.judged, mask)

    async def situation_if(self, page: Page) -> Situation | None:
        """What the situation would be on a page that may not last. None if nothing would be left to do."""
        findings, unmet, answer = list(self._state.findings), self.unmet, self.answer
        await self.review(page)
        situation = self.situation(page) if self.unmet else None
        self._state.findings[:], self.unmet, self.answer = findings, unmet, answer
        return situation

    def propose(self, answer: Answer | None) -> bool:
        """Whether it is one that the verifier has yet to judge."""
        if answer is None or answer in self.judged:
            return False
        self.answer = answer
        self.judged.append(answer)
        return True

    def searches(self, action: Action, page: Page) -> bool:
        """Whether the action types or sends a search."""
        target = action.target
        if target is None or action.operation is Operation.OPEN or target.role in ("link", "option"):
            return False
        beside = page.beside(target)
        boxes = [target] if target.takes_text else [c for c in beside if c.takes_text and c.filled]
        asked = self._goal.tasks[len(self._state.findings)].intent is Intent.SEARCH and not is_sign_in(beside)
        return bool(boxes) and (asked or all(is_search_field(box, page) for box in boxes))

    def _verifier(self, page: Page) -> Verifier:
        index, steps = len(self._state.findings), self._state.steps
        return Verifier(self._goal, index, self._vault.values, page, steps, self._since(), self._meaning, self.answer)

    def _reopen_latest(self) -> None:
        """Findings made since the last action are made again, as the page may have taken them back."""
        findings = self._state.findings
        last = next((step.number for step in reversed(self._state.steps) if step.acted), 0)
        if self._steps_before and last <= self._steps_before:
            return  # They were made before a pause, on a page that is gone.
        while findings and findings[-1].step == last:
            if findings[-1].answer and len(findings) < len(self._goal.tasks):
                break  # An answer stands with the page it was read from, unless it is the run's last word.
            findings.pop()

    def _since(self) -> int:
        """The number of the last step taken before the present task began."""
        return self._state.findings[-1].step if self._state.findings else 0
