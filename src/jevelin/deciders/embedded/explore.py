"""Best-first search of a site, with actions that change nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urldefrag

from jevelin.core import coverage, guard, lexicon, questions
from jevelin.core.actions import Action, Operation, Plan
from jevelin.core.goal import Intent, Task
from jevelin.core.page import Control, Page
from jevelin.core.place import address_words, page_labels
from jevelin.core.ports import Meaning, Situation
from jevelin.core.terms import Sort, Term
from jevelin.core.words import Bag, key_set
from jevelin.deciders.embedded.ranker import SURE, Query, Ranked, rank_by_meaning, rank_by_words
from jevelin.deciders.embedded.search import search_box, search_for

_MAX_STEPS = 30
_MAX_BLIND_STEPS = 12
_LIKELY = 0.5
_HOPELESS = 0.035
_REMEMBERED = 25
_DOWNLOADS = (".zip", ".gz", ".bz2", ".pdf", ".exe", ".txt", ".csv", ".xml", ".png", ".jpg", ".epub")
_NEXT_PAGE = key_set("next older more load show page results")


@dataclass(slots=True)
class Lead:
    control: Control
    probability: float


def reach(control: Control, page: Page) -> Action | None:
    """The click on a control or, while it is hidden, what reveals it."""
    if not control.hidden:
        return Action(Operation.CLICK, control)
    opener = page.by_ref.get(control.opener)
    if opener is None or not opener.usable:
        return None
    leads_away = opener.href.startswith("http") and "#" not in opener.href and opener.expanded is None
    return Action(Operation.HOVER if leads_away else Operation.CLICK, opener)


def subject_of(task: Task, context: Bag) -> str:
    """The words to look the task's subject up by."""
    entered = coverage.new_values(task)
    asked = questions.head_of(task) if task.intent is Intent.ASK else []
    runs: list[list[Term]] = [[]]
    for term in task.terms:
        if term.matters and term not in entered and not term.within(context) and (term.named or term not in asked):
            if runs[-1] and (runs[-1][-1].named != term.named or term.sort is Sort.QUOTE or runs[-1][-1].owns):
                runs.append([])
            runs[-1].append(term)
        elif not (term.lower in ("of", "the") and runs[-1] and runs[-1][-1].named):
            runs.append([])
        if term.lower == "to" and task.verb in lexicon.EDIT:
            break
    runs = [run for run in runs if run] or ([asked] if asked else [])
    names = [run for run in runs if run[0].named or run[-1].owns]
    return task.spell(names[0] if names else runs[-1]) if runs else ""


def _next_page(page: Page) -> Control | None:
    usable = [c for c in page.controls if c.usable and c.role in ("link", "button") and not c.submits]
    worded = (c for c in usable if (words := key_set(c.name)) & {"next", "older", "mor"} and words <= _NEXT_PAGE)
    numbers = {
        int(c.name): c for c in usable if c.name.isdecimal() and len(c.name) < 4 and not c.current and "|" not in c.row
    }
    absent = next((n for n in range(1, 1000) if n not in numbers), 0)
    return next(worded, None) or numbers.get(absent + 1)


class Explorer:
    """Remembers, for one task, where it has been and which links it has yet to try."""

    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning
        self._visited: set[str] = set()
        self._frontier: dict[str, Lead] = {}
        self._searched: set[tuple[str, str]] = set()
        self._offered: tuple[str, str] | None = None

    def query(self, situation: Situation, terms: Sequence[Term] | None = None) -> Query:
        page, task = situation.page, situation.task
        context = Bag([*page_labels(page), address_words(page.url)])
        return Query(task, terms or [term for term in task.terms if term.is_content], page, context)

    def _candidates(self, situation: Situation) -> list[Control]:
        page = situation.page
        self._visited |= {page.url, urldefrag(page.url).url}
        used = [s for s in situation.own_steps if s.action.target and s.action.operation is not Operation.TYPE]
        self._visited |= {
            s.action.target.href
            for s in used
            if s.action.target and s.action.operation is not Operation.HOVER and (s.effect.navigated or not s.acted)
        }
        self._visited.discard("")
        pressed = {
            s.action.target.identity
            for s in used
            if s.action.target and s.place.url == page.url and s.action.operation is not Operation.HOVER
        }
        return [
            control
            for control in page.controls
            if control.role in ("link", "button", "tab", "menuitem", "treeitem", "option")
            if not (control.disabled or control.covered or control.expanded or control.identity in pressed)
            if (control.href not in self._visited or control.href.endswith("#"))
            and not control.href.endswith(_DOWNLOADS)
            if not control.href or control.href.startswith(("http", "file", "javascript"))
        ]

    def _action(self, control: Control, situation: Situation) -> Action | None:
        page = situation.page
        words = key_set(control.name)
        if "signout" in words and not any(term.key == "signout" for term in situation.task.terms):
            return None
        if control.submits and any(c.takes_text for c in page.beside(control)):
            return None
        if guard.commits(Action(Operation.CLICK, control), page, situation.goal, situation.index, situation.steps):
            return None
        action = reach(control, page)
        tried = action and any(s.action == action for s in situation.own_steps)
        if control.hidden and (action is None or tried or guard.commits(action, page)):
            is_address = control.href.startswith("http") and not control.href.endswith("#")
            return Action(Operation.OPEN, control, control.href) if is_address else None
        return action

    def _plans(self, ranked: list[Ranked], situation: Situation, limit: int) -> list[Plan]:
        plans: list[Plan] = []
        for entry in ranked:
            if len(plans) == limit or entry.probability < _HOPELESS:
                break
            control, unrelated = entry.control, entry.features.gain < 0.1 and not entry.features.verb
            opens = control.expanded is False or control.popup or control.role == "tab"
            if (
                unrelated
                and (entry.features.same_page or not (control.href or opens or control.landmark == "navigation"))
                and not opens
            ):
                continue
            if action := self._action(control, situation):
                plans.append(Plan([action], entry.probability, exploring=entry.probability < SURE))
        return plans

    def sure_plan(self, situation: Situation, terms: Sequence[Term] | None = None) -> Plan | None:
        ranked = rank_by_words(self.query(situation, terms), self._candidates(situation))
        return next((plan for plan in self._plans(ranked, situation, 1) if not plan.exploring), None)

    async def plans(self, situation: Situation, terms: Sequence[Term] | None = None) -> list[Plan]:
        page, steps = situation.page, situation.own_steps
        if self._offered and steps and steps[-1].searches:
            self._searched.add(self._offered)
        blind = sum(step.exploring and step.confidence < _LIKELY and not step.is_entry for step in steps)
        if len(steps) >= _MAX_STEPS or blind >= _MAX_BLIND_STEPS:
            return []
        query = self.query(situation, terms)
        ranked = rank_by_words(query, self._candidates(situation))
        plans = self._plans(ranked, situation, _REMEMBERED)
        if not plans or plans[0].exploring:
            plans = self._plans(await rank_by_meaning(query, ranked, self._meaning), situation, _REMEMBERED)
        here = {plan.actions[0].target.href for plan in plans if plan.actions[0].target}
        for plan in plans:
            link = plan.actions[0].target
            if (
                link
                and link.href.startswith("http")
                and not link.href.endswith("#")
                and plan.actions[0].operation is not Operation.HOVER
            ):
                known = self._frontier.get(link.href)
                self._frontier[link.href] = Lead(link, max(plan.probability, known.probability if known else 0))
        # A page reached on a mere guess lends its other guesses little weight.
        if steps and steps[-1].exploring and steps[-1].confidence < _LIKELY and not steps[-1].searches:
            for plan in plans:
                if plan.probability < _LIKELY and (link := plan.actions[0].target):
                    plan.probability *= 0.6
        plans += [
            Plan([Action(Operation.OPEN, lead.control, href)], lead.probability * 0.9, exploring=True)
            for href, lead in self._frontier.items()
            if href not in self._visited and href not in here
        ]
        if terms is None:
            plans += self._lookups(situation, query)
        if page.status >= 400 or not plans:
            plans += (
                [Plan([Action(Operation.BACK)], _HOPELESS, exploring=True)]
                if steps and steps[-1].effect.navigated
                else []
            )
        return sorted(plans, key=lambda plan: -plan.probability)[:5]

    def _lookups(self, situation: Situation, query: Query) -> list[Plan]:
        """The site's own search and its next page, for a subject that no link names."""
        page, task = situation.page, situation.task
        subject = subject_of(task, Bag(page_labels(page)))
        listed = sum(bool(line.cells) for line in page.lines) > 2
        related = any(known and term.matters for term, _, known in query.terms)
        plans = []
        following = _next_page(page)
        if following and following.href not in self._visited and (listed or related or following.role == "button"):
            if action := self._action(following, situation):
                plans.append(Plan([action], 0.45 if related else 0.3, exploring=True))
        if subject and (box := search_box(page)):
            form = page.form_of(box)
            self._offered = (form.action.partition("?")[0] if form else box.label, subject)
            creates = task.verb in lexicon.CREATE and not task.says("to", "on")
            if self._offered not in self._searched:
                plans.append(
                    Plan(
                        search_for(subject, box),
                        0.2 if listed and not following else 0.3 if creates else 0.62,
                        exploring=True,
                    )
                )
        return plans
