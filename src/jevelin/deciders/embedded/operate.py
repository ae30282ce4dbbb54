"""Does what a task asks on the page at hand: fills its form, or presses its control.

Nothing is entered or pressed unless, once done, it would account for every word of the task.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from jevelin.core import coverage, guard, lexicon
from jevelin.core.actions import Action, Lack, Operation, Plan
from jevelin.core.effects import awaited_confirmation
from jevelin.core.forms import buttons_of, is_sign_in, words_of
from jevelin.core.goal import Intent
from jevelin.core.lexicon import telling_keys
from jevelin.core.page import Control, group_of
from jevelin.core.place import page_labels, place_of
from jevelin.core.ports import Meaning, Situation
from jevelin.core.trail import Outcome, Step
from jevelin.core.words import Bag, key_set
from jevelin.deciders.embedded import widgets
from jevelin.deciders.embedded.binding.entries import Entry
from jevelin.deciders.embedded.binding.form import Binding, bind
from jevelin.deciders.embedded.explore import reach
from jevelin.deciders.embedded.features import Query
from jevelin.deciders.embedded.ranker import rank_by_words

_FORMS = 8
_CANDIDATES = 6


@dataclass
class Operator:
    situation: Situation
    meaning: Meaning
    note: str = ""
    """Why the likeliest control was passed over."""

    def __post_init__(self) -> None:
        self.task, self.page = self.situation.task, self.situation.page
        self.acted = [step for step in self.situation.own_steps if step.acted]
        self.verbs = self.task.control_verbs
        self.buys = self.task.buys

    async def next_move(self) -> Plan | Lack | None:
        if action := await self._confirmation() or widgets.suggestion(self.situation):
            return Plan([action], 0.95)
        bindings = [await bind(self.situation, controls, self.meaning) for controls in self._forms()]
        bindings.sort(key=lambda binding: -len(binding.entries))
        for binding in bindings:
            if move := await self._through_form(binding):
                return move
        if plan := await self._press(Query(self.task, self.page)):
            return plan
        return next(filter(None, map(self._through_gateway, bindings)), None) or self._onward()

    async def _objection(self, actions: Sequence[Action]) -> str:
        """What the verifier would find missing after these actions."""
        steps = self.situation.steps
        foreseen = [
            Step(
                len(steps) + 1 + at, self.situation.index, action, place_of(self.page, action.target), Outcome.EXECUTED
            )
            for at, action in enumerate(actions)
        ]
        earlier = steps[: len(steps) - len(self.situation.own_steps)]
        return await coverage.objection(self.task, [*self.acted, *foreseen], earlier, self.page, self.meaning)

    async def _confirmation(self) -> Action | None:
        last = self.acted[-1] if self.acted else None
        if (
            last
            and (last.commits or key_set(last.label) & self.verbs)
            and (button := awaited_confirmation(last, self.page))
        ):
            click = Action(Operation.CLICK, button)
            if not await self._objection([click]):
                return click
        return None

    def _forms(self) -> list[list[Control]]:
        firsts = {group_of(field): field for field in reversed(self.page.fields) if field.usable}
        named = Bag(term.text for term in self.task.needed)
        likely = sorted(firsts.values(), key=lambda field: not key_set(field.row) & named.keys)
        groups = (self.page.beside(field) for field in likely[:_FORMS])
        return [controls for controls in groups if not is_sign_in(controls) or self.task.intent is Intent.FILL]

    def _button(self, controls: list[Control]) -> Control | None:
        said = frozenset(key for term in self.task.terms for key in term.keys) | self.verbs
        wanted = lexicon.SAVE | lexicon.ADVANCE | self.verbs | key_set("search filter")
        grave = (lexicon.DELETE | lexicon.DISMISS | lexicon.OTHER_COMMITS) - said

        def merit(button: Control) -> float:
            words = set(telling_keys(button.label))
            closes = self.task.closer in words or bool(self.task.closer in lexicon.PRESS and words <= said)
            extra = len(words - said - lexicon.SAVE) + 0.3 * len(words)
            return (
                3 * closes + 2 * bool(words & wanted) + 0.5 * bool(words & lexicon.SAVE - lexicon.CREATE) - 0.5 * extra
            )

        buttons = [
            b for b in buttons_of(controls) if not key_set(b.label) & grave and (b.submits or key_set(b.label) & wanted)
        ]
        return max(buttons, key=merit, default=None)

    def _is_entered(self, entry: Entry) -> bool:
        if entry.needs_picking:
            return widgets.is_picked(entry, self.page)
        action, now = entry.action(), self.page.by_ref.get(entry.field.ref)
        wiped = (
            action.operation is Operation.TYPE
            and bool(action.text)
            and now is not None
            and not now.filled
            and not now.popup
            and now.role != "combobox"
        )
        return not wiped and any(
            step.action.target
            and step.action.target.ref == entry.field.ref
            and (step.action.text, step.action.value, step.action.on) == (action.text, action.value, action.on)
            for step in self.acted
        )

    def _fill(self, entries: Sequence[Entry]) -> Plan | None:
        """Enters as much as can be entered before the page has to be read again."""
        actions: list[Action] = []
        for entry in entries:
            if entry.needs_picking:
                actions += [] if actions else filter(None, [widgets.pick(entry, self.situation)])
                break
            actions.append(entry.action())
            if entry.field.popup or entry.field.role in ("combobox", "select", "radio"):
                break
        return Plan(actions, 0.95) if actions else None

    def _is_for_the_task(self, binding: Binding, button: Control | None) -> bool:
        task = self.task
        announced = Bag(
            [*page_labels(self.page), button.label if button else "", *(s.label for s in self.acted[-1:])]
        ).keys
        if task.intent is Intent.CHANGE and task.verb in lexicon.CREATE - lexicon.EDIT and not announced & self.verbs:
            # This may be the form of a record that exists, which a new one must not overwrite.
            if any(
                e.field.filled and e.field.takes_text and e.over is None and e.field.value.strip("0.")
                for e in binding.entries
            ):
                return False
        if task.verbs & lexicon.DELETE and not binding.entries:
            return False
        if binding.entries:
            by_verb = (
                task.intent is not Intent.CHANGE
                or task.closer
                or task.verb in lexicon.CREATE | lexicon.EDIT | lexicon.SAVE
            )
            return bool(by_verb or announced & self.verbs or any(entry.field.is_toggle for entry in binding.entries))
        return bool(
            binding.unvalued or ((announced & self.verbs or task.closer or task.says("fill")) and binding.lacking)
        )

    async def _through_form(self, binding: Binding) -> Plan | Lack | None:
        task, button = self.task, self._button(binding.controls)
        if not self._is_for_the_task(binding, button):
            return None
        pending = [entry for entry in binding.entries if not self._is_entered(entry)]
        unvalued = [Action(Operation.CLICK, field) for field in binding.unvalued]
        foreseen = [e.action() for e in binding.entries if e in pending or e.needs_picking] + unvalued
        if why := await self._objection([*foreseen, *([Action(Operation.CLICK, button)] if button else [])]):
            self.note = self.note or why
            return None
        lacking = binding.lacking if task.intent is Intent.CHANGE else []
        if lacking := lacking + [field for field in binding.unvalued if field not in lacking and not field.is_toggle]:
            return Lack([field.section if field.role == "radio" else field.label for field in lacking])
        if pending:
            return self._fill(pending)
        if task.intent is not Intent.CHANGE and task.verb not in lexicon.VIEW:
            return None
        if button and button.disabled:
            self.note = f'"{button.label}" is disabled'
            return None
        if button:
            return Plan([Action(Operation.CLICK, button)], 0.95)
        typed = [
            self.page.by_ref.get(e.field.ref)
            for e in binding.entries
            if e.field.takes_text and e.field.kind != "multiline"
        ]
        return Plan([Action(Operation.PRESS, typed[-1], "Enter")], 0.9) if typed and typed[-1] else None

    def _through_gateway(self, binding: Binding) -> Plan | Lack | None:
        """One page of several, whose button only leads to the next."""
        button = self._button(binding.controls)
        if self.task.intent is not Intent.CHANGE or not button or not key_set(button.label) & lexicon.ADVANCE:
            return None
        if not binding.entries and not self.buys:
            return None
        if binding.lacking:
            return Lack([field.label for field in binding.lacking])
        pending = [entry for entry in binding.entries if not self._is_entered(entry)]
        return self._fill(pending) if pending else Plan([Action(Operation.CLICK, button)], 0.9)

    def _onward(self) -> Plan | None:
        """A purchase goes through the cart and the checkout, whatever the goal calls it."""
        for words in (key_set("checkout"), key_set("continue next proceed"), lexicon.CART) if self.buys else ():
            for control in self.page.controls:
                own = words_of(control)
                leads_on = (
                    control.usable
                    and not control.is_field
                    and own & words
                    and not own
                    & key_set("add shopping remove") - (key_set("shopping") if words == lexicon.CART else frozenset())
                )
                if (
                    leads_on
                    and (control.role == "button" or words != key_set("continue next proceed"))
                    and control.href != self.page.url
                ):
                    click = Action(Operation.CLICK, control)
                    if not any(
                        step.action.target
                        and step.action.target.identity == control.identity
                        and step.place.url == self.page.url
                        for step in self.acted
                    ):
                        return Plan([click], 0.9)
        return None

    async def _press(self, query: Query) -> Plan | None:
        task, page = self.task, self.page
        pressed = {(s.action.target.identity, s.place.url) for s in self.acted if s.action.target and s.is_press}
        controls = [
            c for c in page.controls if not c.covered and not c.is_field and (c.identity, page.url) not in pressed
        ]
        if task.intent is Intent.CHANGE or task.verb == "signout":
            verbs = self.verbs - (lexicon.PRESS if task.closer else frozenset())
            controls = [c for c in controls if key_set(c.label) & verbs or (not c.name and words_of(c) & verbs)]
        for ranked in rank_by_words(query, controls)[:_CANDIDATES]:
            control, click = ranked.control, Action(Operation.CLICK, ranked.control)
            if ranked.features.other_site or not (ranked.features.verb == 1 or ranked.features.precision >= 0.5):
                continue
            if why := await self._objection([click]):
                if not self._opens_a_form(control, ranked.features.verb_on_subject):
                    self.note = self.note or why
                    continue
            elif (
                control.href
                and not guard.commits(click, page)
                and task.intent is Intent.CHANGE
                and not ranked.features.verb_on_subject
            ):
                continue
            if control.disabled:
                self.note = f'"{control.label}" is disabled'
                return None
            if control.submits and Binding(page.beside(control), []).lacking:
                continue
            if action := reach(control, page):
                return Plan([action], max(ranked.probability, 0.9))
        return None

    def _opens_a_form(self, control: Control, on_subject: float) -> bool:
        """ "Add contact", with no field beside it, can only ask for the details."""
        has_fields = any(c.takes_text and c.role != "searchbox" for c in self.page.beside(control)) and (
            control.submits or len(telling_keys(control.name)) < 2
        )
        creates = self.task.verb in lexicon.CREATE and bool(key_set(control.name) & key_set("add create new"))
        return (
            creates
            and on_subject == 1
            and control.role == "button"
            and not has_fields
            and not control.row.count("|")
            and not key_set(control.name) & lexicon.CART
        )
