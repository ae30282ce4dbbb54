"""How far a run has come: which tasks the verifier has confirmed, and which one is next."""

from jevelin.core.evidence.episode import path_labels
from jevelin.core.evidence.grounding import forget_guesses, ground
from jevelin.core.goals.goal import Goal, Intent
from jevelin.core.goals.recognition import recognise_names
from jevelin.core.goals.survey import Survey, name_records, needs_survey
from jevelin.core.language.words import shorten
from jevelin.core.pages.forms import is_search_field, is_sign_in
from jevelin.core.pages.page import Page
from jevelin.core.ports import Meaning, Situation
from jevelin.core.runs.state import Finding, RunState, Verdict
from jevelin.core.runs.vault import Vault
from jevelin.core.steps.actions import Action, Answer, Decision, Operation
from jevelin.core.steps.trail import Step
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
        self._surveys: dict[int, Survey] = {}
        self._listed: tuple[Page, str] | None = None
        self._grounded: tuple[int, Page] | None = None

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
            recognise_names(tasks[len(findings)], page)
            if not any(step.commits or step.is_entry for step in self._state.steps[-3:]):
                forget_guesses(tasks[len(findings)], page)
            finding = self._survey(page) or self._verifier(page).finding()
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
        listed_at = self._listed[1] if self._listed and self._listed[0] is page else ""
        reads_on = index in self._surveys and self._surveys[index].goes_on
        return Situation(
            state.id,
            self._goal,
            index,
            values,
            page,
            state.steps,
            own,
            self.answer,
            self.judged,
            mask,
            reads_on,
            listed_at,
        )

    async def learn_wording(self, page: Page, decision: Decision) -> bool:
        """If the decider is unsure, looks for the site's own words for the task's. True if it finds new ones."""
        index, is_sure = len(self._state.findings), bool(decision.plans) and not decision.plans[0].exploring
        tried = self._grounded is not None and self._grounded[0] == index and self._grounded[1] is page
        if tried or (not decision.doubts_wording and (is_sure or page.more_coming)):
            return False
        self._grounded = index, page
        own = [step for step in self._state.steps if step.number > self._since() and step.acted]
        learned = await ground(self._goal.tasks[index], page, own, self._meaning)
        self.judged = [] if learned else self.judged
        return learned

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

    def _survey(self, page: Page) -> Finding | None:
        """Answers from the page's list, or makes the task one about the records that it means."""
        state, index = self._state, len(self._state.findings)
        if not needs_survey(task := self._goal.tasks[index]):
            return None
        acted = [step for step in state.steps if step.acted]
        if any(step.commits for step in acted if step.number > self._since()):
            return None  # The list is no longer the one that the task spoke of.
        outcome = self._surveys.setdefault(index, Survey(task)).see(
            page, path_labels([step for step in acted if not step.commits])
        )
        if outcome and outcome.answer:
            evidence, step = shorten(outcome.evidence, 300), acted[-1].number if acted else 0
            return Finding(task.text, Verdict.CONFIRMED, evidence, page.url, step, shorten(outcome.answer, 240))
        if outcome and not page.more_coming:
            state.picks.append((index, outcome.names))
            name_records(self._goal, index, outcome.names)
            self._surveys.pop(index)
            self._listed = (page, outcome.address) if outcome.address != page.url else None
        return None

    def _verifier(self, page: Page) -> Verifier:
        index, steps = len(self._state.findings), self._state.steps
        return Verifier(self._goal, index, self._vault.values, page, steps, self._since(), self.answer)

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
