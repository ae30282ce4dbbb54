"""The embedded decider: picks the skill that the task and the page call for, and explores when none applies."""

from jevelin.core.goals.goal import Intent
from jevelin.core.goals.subjects import search_fields, search_of
from jevelin.core.goals.terms import Role, Sort
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.forms import buttons_of, sign_in_form
from jevelin.core.pages.place import address_words, asks_to_sign_in, page_labels, site_words
from jevelin.core.pages.records import next_page
from jevelin.core.ports import Meaning, Situation
from jevelin.core.steps.actions import Action, Answer, Decision, Lack, Operation, Plan
from jevelin.core.verify.arrival import turns_the_page
from jevelin.deciders.embedded import sign_in
from jevelin.deciders.embedded.answers import Reader
from jevelin.deciders.embedded.explore import Explorer
from jevelin.deciders.embedded.operate import Attempt, filtering, next_move
from jevelin.deciders.embedded.operate.gestures import hover_menu
from jevelin.deciders.embedded.search import lone_text_field, named_box, search_box, search_for

NAME = "embedded"
Move = Plan | Lack | Answer | None


def _read_on(situation: Situation) -> Plan | None:
    following = next_page(situation.page) if situation.reads_on else None
    return Plan([Action(Operation.CLICK, following)], 0.9) if following else None


def _has_strayed(situation: Situation) -> bool:
    """A question that names nothing is about the page that the goal has led to, or one next to it."""
    task = situation.task
    is_about_here = situation.index > 0 and task.intent is Intent.ASK and not any(t.is_place for t in task.needed)
    follows_an_arrival = is_about_here and situation.goal.tasks[situation.index - 1].intent is Intent.OPEN
    return follows_an_arrival and sum(step.effect.navigated for step in situation.own_steps) > 1


class EmbeddedDecider:
    """Serves one run. All that it remembers is where exploring has been."""

    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning
        self._explorers: dict[int, Explorer] = {}
        self._note, self._doubts = "", False

    async def decide(self, situation: Situation) -> Decision:
        if situation.index not in self._explorers:
            self._explorers[situation.index], self._note = Explorer(self._meaning), ""
        explorer, self._doubts = self._explorers[situation.index], False
        match await self._move(situation, explorer):
            case Plan() as plan:
                return Decision(NAME, [plan])
            case Lack() as lack:
                return Decision(NAME, lack=lack)
            case Answer() as answer:
                return Decision(NAME, await explorer.plans(situation) if situation.rejected == answer else [], answer)
        # Once a change has gone out, no other page can make it right.
        spent = situation.task.intent is Intent.CHANGE and Attempt(situation, self._meaning).has_committed
        plans = (
            [] if (spent and not situation.task.buys) or _has_strayed(situation) else await explorer.plans(situation)
        )
        return Decision(NAME, plans, note=self._note, doubts_wording=self._doubts)

    async def _move(self, situation: Situation, explorer: Explorer) -> Move:
        task, page = situation.task, situation.page
        if task.intent is Intent.SIGN_IN:
            return sign_in.fill_in(situation) or sign_in.way_in(
                page, guess=not any(s.is_press and not s.aside for s in situation.own_steps)
            )
        may_sign_in, is_wall = sign_in.has_credentials(situation), asks_to_sign_in(page)
        signs_in_first = may_sign_in and (is_wall or task.intent is Intent.CHANGE)
        if signs_in_first and (step_in := sign_in.fill_in(situation) or sign_in.way_in(page)):
            return step_in
        if move := await self._on_this_page(situation, explorer):
            return move
        if is_wall or may_sign_in:
            if sure := explorer.sure_plan(situation):
                return sure
            wandered = any(step.exploring and step.confidence < 0.5 for step in situation.own_steps[-1:])
            if may_sign_in or not wandered:
                return sign_in.fill_in(situation) if sign_in_form(page) else sign_in.way_in(page)
        return None

    async def _on_this_page(self, situation: Situation, explorer: Explorer) -> Move:
        task = situation.task
        if situation.listed_at:
            return Plan([Action(Operation.OPEN, text=situation.listed_at)], 0.95)
        if task.intent is Intent.ASK:
            return Reader(situation).answer() or _read_on(situation)
        if situation.reads_on:
            return _read_on(situation)
        if task.intent is Intent.SEARCH:
            return await self._search(situation, explorer)
        if task.intent is Intent.OPEN:
            if hover := hover_menu(situation):
                return Plan([hover], 0.9)
            if turns_the_page(task) and not situation.own_steps and (following := next_page(situation.page)):
                return Plan([Action(Operation.CLICK, following)], 0.9)
            address = next((term.text for term in task.needed if term.sort is Sort.URL), "")
            if address and not situation.own_steps:
                return Plan([Action(Operation.OPEN, text=address)])
            return await filtering(Attempt(situation, self._meaning)) if task.selects else None
        attempt = Attempt(situation, self._meaning)
        move = await next_move(attempt)
        self._note, self._doubts = attempt.note or self._note, attempt.doubts_wording
        return move

    async def _search(self, situation: Situation, explorer: Explorer) -> Move:
        page, steps = situation.page, situation.own_steps
        query, scope = search_of(situation.task, situation.values)
        if not query:
            return Lack(["query"])
        box = named_box(page, scope) or search_box(page) or lone_text_field(page)
        here = Bag([*page_labels(page), address_words(page.url), box.label if box else ""])
        opener = next((c for c in page.controls if c.usable and not c.is_field and "search" in key_set(c.label)), None)
        places = [term for term in scope if term.role is not Role.FIELD and term.lower not in lexicon.ALL]
        has_a_way = box is not None or opener is not None
        if elsewhere := [t for t in places if not t.within(here) and (not has_a_way or t.within(site_words(page)))]:
            return next(iter(await explorer.plans(situation, elsewhere)), None)
        if box is None:
            is_new = opener is not None and all(step.label != opener.label for step in steps)
            return Plan([Action(Operation.CLICK, opener)], 0.9) if is_new else None
        if not all(term.within(Bag([box.label])) for term in search_fields(situation.task)):
            return None
        typing, enter = search_for(query, box)
        sent = [step for step in steps if step.searches and step.is_press]
        if box.value != query:
            then_picks = any(
                task.verb in lexicon.FILL | lexicon.PRESS for task in situation.goal.tasks[situation.index + 1 :][:1]
            )
            return Plan([typing] if then_picks or box.form is None else [typing, enter], 0.95)
        button = next(
            (b for b in buttons_of(page.beside(box)) if b.submits or key_set(b.label) & key_set("search go find")), None
        )
        return Plan([Action(Operation.CLICK, button) if sent and button else enter], 0.9)
