"""The verifier: judges a task from the record of what happened and the page as it is now.

It never sees what a decider thinks. Anything short of positive evidence is not confirmed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote_plus

from jevelin.core import coverage, lexicon, questions
from jevelin.core.actions import Action, Answer, Operation
from jevelin.core.effects import awaited_confirmation, failed_request
from jevelin.core.forms import buttons_of, is_search_field, sign_in_form
from jevelin.core.goal import Goal, Intent, Task
from jevelin.core.guard import commits, forbidden
from jevelin.core.page import Page
from jevelin.core.place import address_words, page_labels
from jevelin.core.ports import Meaning
from jevelin.core.state import Finding, Verdict
from jevelin.core.subjects import account_in, search_of
from jevelin.core.trail import Step
from jevelin.core.values import Value
from jevelin.core.words import Bag, key_set, keys, plain, segments, shorten

Judgement = tuple[Verdict, str]


def site_words(page: Page) -> Bag:
    """The words that the site itself uses for its places and fields."""
    return Bag(control.name for control in page.controls[:500] if len(control.name) <= 40)


def _not_met(why: str) -> Judgement:
    return Verdict.NOT_MET, why


def _confirmed(quote: str) -> Judgement:
    return Verdict.CONFIRMED, shorten(quote, 300)


def refusal(step: Step) -> str:
    """The failed request or the complaint with which the site met a step."""
    failed = failed_request(step.effect.requests, step.place.url)
    return " ".join(filter(None, [step.effect.complaint, f"({failed})" if failed else ""]))


@dataclass
class Verifier:
    goal: Goal
    index: int
    values: Sequence[Value]
    page: Page
    steps: Sequence[Step]
    since: int
    """The number of the last step taken before this task began."""
    meaning: Meaning
    answer: Answer | None = None

    def __post_init__(self) -> None:
        self.task: Task = self.goal.tasks[self.index]
        self.acted = [step for step in self.steps if step.acted]
        self.own = [step for step in self.acted if step.number > self.since]
        self.earlier = self.acted[: len(self.acted) - len(self.own)]

    async def finding(self) -> Finding:
        judges = {
            Intent.OPEN: self._arrived,
            Intent.SEARCH: self._searched,
            Intent.SIGN_IN: self._signed_in,
            Intent.PRESS: self._pressed,
            Intent.FILL: self._filled,
            Intent.CHANGE: self._changed,
            Intent.ASK: self._answered,
        }
        if self.page.status >= 400:
            verdict, evidence = _not_met(f"the page answered with HTTP {self.page.status}")
        else:
            verdict, evidence = await judges[self.task.intent]()
        answer = self.answer.text if self.answer and self.task.intent is Intent.ASK else ""
        return Finding(
            self.task.text, verdict, evidence, self.page.url, self.acted[-1].number if self.acted else 0, answer
        )

    async def _objection(self, steps: Sequence[Step]) -> str:
        facts = coverage.facts_of(self.task, steps, self.earlier)
        facts.entered += [c.value for c in self.page.fields if c.readonly]
        facts.entered += [text for step in steps[-1:] for text in step.place.held if self._was_picked(text, steps)]
        return await coverage.objection(self.task, facts, site_words(self.page), self.meaning)

    @staticmethod
    def _was_picked(text: str, steps: Sequence[Step]) -> bool:
        """A calendar writes into its field by itself."""
        return any(
            s.is_press and s.action.target and s.action.target.takes_text and s.action.target.value != text
            for s in steps
        )

    async def _arrived(self) -> Judgement:
        task, page = self.task, self.page
        terms = task.needed or [term for term in task.terms if term.is_content]
        if terms and all(term.sort == "url" for term in terms):
            return (
                _confirmed(page.url) if page.url.startswith(terms[0].text.rstrip("/")) else _not_met("another address")
            )
        if (
            sign_in_form(page)
            and not any(term.key == "signin" for term in terms)
            and "signin" in Bag(page_labels(page)).keys
        ):
            return _not_met("the site asks to sign in first")
        labels = page_labels(page)
        last = self.own[-1] if self.own else None
        if last and last.effect.complaint and any(line.tone == "error" for line in page.lines):
            return _not_met(last.effect.complaint)
        followed = [last.label] if last and not last.is_entry and not last.searches and last.effect.changed else []
        said = frozenset(key for term in task.terms for key in term.keys).union(*(lexicon.kin(t.key) for t in terms))
        names = [term for term in terms if term.named]

        def is_about(label: str) -> bool:
            bag = Bag([label])
            inside = [term for term in terms if term.within(bag)]
            words = [key for word, key in zip(plain(label), keys(label), strict=True) if word not in lexicon.GLUE]
            extra = [key for key in words if key not in said and key not in lexicon.FILLER and not key[0].isdigit()]
            if not inside or (names and not any(term.named for term in inside)):
                return False
            return not extra or (len(extra) <= len(inside) and not coverage.near_miss(task, inside, [label]))

        about = next((label for label in labels + followed if any(map(is_about, [label, *segments(label)]))), "")
        if not about:
            return _not_met(f'the page is "{labels[-1] if labels else page.url}"')
        context = [*labels, *followed, address_words(page.url), *coverage.path_labels(self.acted)[1:]]
        context += (
            [last.action.target.section, last.action.target.row] if followed and last and last.action.target else []
        )
        bag, literal = Bag(context), site_words(page)
        excused = coverage.classifiers(task, Bag([about]))
        missing = [t for t in terms if not t.within(bag) and (t not in excused or t.within(literal))]
        if missing := await coverage.beyond_meaning(missing, labels + followed, task, literal, self.meaning):
            return _not_met(f'"{about}" does not account for "{missing[0].text}"')
        if about not in labels:
            # A link's words alone show only where it was meant to lead.
            absent = next((line.text for line in page.lines if line.level and _says_absent(line.text)), "")
            return _not_met(absent) if absent else _confirmed(f'followed "{about}" to "{page.title or page.url}"')
        absent = next((label for label in labels if _says_absent(label)), "")
        return _not_met(absent) if absent else _confirmed(about)

    async def _searched(self) -> Judgement:
        query, scope = search_of(self.task, self.values)
        typed = [s for s in self.own if s.action.operation is Operation.TYPE and keys(s.action.text) == keys(query)]
        if not typed:
            return _not_met(f'"{query}" has not been searched for')
        entry, last = typed[-1], self.own[-1]
        where = Bag([*entry.place.labels, entry.place.address, entry.label, *coverage.path_labels(self.acted)])
        if outside := [term.text for term in scope if not term.within(where) and term.within(site_words(self.page))]:
            return _not_met(f'the search was not made in "{outside[0]}"')
        if last is not entry and last.is_press and last.searches and last.effect.changed:
            if refused := failed_request(last.effect.requests, last.place.url):
                return _not_met(str(refused))
            shown = next((text for text in last.effect.added if Bag([text]).has(keys(query))), "")
            held = any(keys(c.value) == keys(query) for c in self.page.fields)
            if shown or held or Bag([unquote_plus(self.page.url)]).has(keys(query)):
                return _confirmed(shown or self.page.url)
        # Results that come while typing are the search only where nothing is left to send, or the goal picks one.
        box = entry.action.target
        if box and (entry.effect.added or entry.effect.removed):
            offered = Bag(entry.effect.added)
            picks = any(
                t.needed and all(n.within(offered) for n in t.needed) for t in self.goal.tasks[self.index + 1 :][:1]
            )
            if picks or (last is not entry and not last.effect.navigated and last.searches):
                return _confirmed(next(iter(entry.effect.added), f'the list now shows only "{query}"'))
        return _not_met("no results have been shown")

    async def _signed_in(self) -> Judgement:
        page = self.page
        if sign_in_form(page):
            return _not_met("the page still asks to sign in")
        names = {control.name: key_set(control.name) for control in page.controls if len(control.name) < 40}
        way_out = next((name for name, words in names.items() if "signout" in words), "")
        secret = next(
            (s for s in reversed(self.acted) if s.is_entry and s.action.target and s.action.target.secret), None
        )
        sent = next((s for s in self.acted if secret and s.number > secret.number and s.is_press), None)
        if sent is None:
            account = account_in(self.task, self.values)
            shown = not account or Bag(line.text for line in page.lines if line.landmark != "main").has(keys(account))
            return _confirmed(way_out) if way_out and shown else _not_met("nobody has signed in")
        if (refused := refusal(sent)) and not way_out:
            return _not_met(refused)
        if not way_out and any(words == {"signin"} for words in names.values()):
            return _not_met("the page still offers to sign in")
        return _confirmed(way_out or f'the sign-in form gave way to "{page.title or page.url}"')

    async def _pressed(self) -> Judgement:
        last = self.own[-1] if self.own else None
        if (
            not last
            or last.action.operation is Operation.HOVER
            or not (last.effect.changed or last.effect.requests or last.effect.dialogs)
        ):
            return _not_met("nothing has been pressed to any effect")
        named = Bag([last.label, last.action.text])
        by_verb = self.task.verb not in lexicon.PRESS and self.task.verb in named.keys
        if not by_verb and not any(term.within(named) for term in self.task.needed):
            return _not_met(f'"{last.label}" is not the control that the goal names')
        if why := ((last.commits or last.effect.requests) and refusal(last)) or await self._objection(self.own):
            return _not_met(why)
        if last.commits and awaited_confirmation(last, self.page):
            return _not_met("the site asks for confirmation")
        if self.task.verb == "signout" and any("signout" in keys(c.name) for c in self.page.controls):
            return _not_met("the page still offers to sign out")
        return _confirmed(last.effect.success or next(iter(last.effect.added), f"{last.action} took effect"))

    async def _filled(self) -> Judgement:
        if not self.own:
            return _not_met("nothing has been entered")
        last = self.own[-1]
        if why := await self._objection(self.own) or (last.effect.requests and refusal(last)):
            return _not_met(why)
        entries = [step for step in coverage.episode(self.task, self.own) if step.is_entry]
        if not entries or last.effect.navigated:
            return await self._pressed()
        for step in entries:
            now = self.page.by_ref.get(step.action.target.ref) if step.action.target else None
            if now and (now.checked != step.action.on if now.is_toggle else not now.filled and step.action.text):
                return _not_met(f'"{now.label}" did not keep what was entered')
        box = entries[-1].action.target
        if self.task.verb in lexicon.VIEW and last.is_entry and box and any(c.submits for c in self.page.beside(box)):
            return _not_met("the filter has not been applied")
        return _confirmed("; ".join(str(step.action) for step in entries))

    async def _changed(self) -> Judgement:
        if stopped := await self._stopped_short():
            return _confirmed(f'stopped before "{stopped}", as the goal says')
        # One press can serve two tasks: "delete A and B" may name a single record.
        steps = self.own or (
            self.acted
            if self.index
            and self.goal.tasks[self.index - 1].verb == self.task.verb
            and self.goal.tasks[self.index - 1].text != self.task.text
            else []
        )
        if not steps:
            return _not_met("nothing has been done")
        last, effect = steps[-1], steps[-1].effect
        own = coverage.episode(self.task, steps)
        pressed = frozenset(key for step in own for key in keys(step.label))
        if self.task.verb == "checkout" and self.index + 1 < len(self.goal.tasks):
            later = self.goal.tasks[self.index + 1]
            if later.intent is Intent.CHANGE and "checkout" in pressed and effect.changed and not refusal(last):
                return _confirmed(next(iter(page_labels(self.page)), self.page.url))
        entries = [step for step in own if step.is_entry]
        families = frozenset().union(*map(coverage.verb_family, self.task.verbs))
        if not (last.commits or pressed & families) or (last.is_entry and not last.commits):
            return _not_met("nothing has been sent")
        if not entries and not pressed & families and not self.task.closer:
            return _not_met(f'"{last.label}" is not what the goal asks for')
        if why := refusal(last) or await self._objection(steps):
            return _not_met(why)
        if awaited_confirmation(last, self.page) or any(not dialog.accepted for dialog in effect.dialogs):
            return _not_met("the site asks for confirmation")
        if proof := self._proof(last, entries):
            return _confirmed(proof)
        return Verdict.UNKNOWN if last.commits else Verdict.NOT_MET, f"the page shows no sign that {last.action} worked"

    def _proof(self, last: Step, entries: list[Step]) -> str:
        effect, page, target = last.effect, self.page, last.action.target
        wrote = bool(effect.requests)
        marked = any(line.tone and shorten(line.text) == effect.success for line in page.lines)
        if effect.success and (wrote or marked or ((not effect.navigated or entries) and last.commits)):
            return effect.success
        asks_more = any(c.ref in effect.appeared and c.required and not c.filled and not c.checked for c in page.fields)
        if (
            not target
            or not effect.changed
            or key_set(last.label) & lexicon.ADVANCE
            or (effect.navigated and not wrote and not entries)
        ):
            return ""
        if self.task.verbs & lexicon.DELETE and not entries:
            named = [term for term in self.task.needed if term.named] or self.task.needed[-1:]
            gone = next((text for text in effect.removed if all(t.within(Bag([text])) for t in named)), "")
            still = any(
                all(t.within(Bag([line.text])) for t in named) and not coverage.near_miss(self.task, named, [line.text])
                for line in page.lines
            )
            return f'"{gone}" is gone from the page' if gone and not still else ""
        typed = [
            keys(step.action.text) for step in entries if step.action.operation is Operation.TYPE and step.action.text
        ]
        form_is_open = any(c.filled and keys(c.value) in typed and not is_search_field(c, page) for c in page.fields)
        shown = next(
            (
                line.text
                for line in page.lines
                if any(Bag([line.text]).has(text) for text in typed)
                and (effect.navigated or shorten(line.text) in effect.added)
            ),
            "",
        )
        if shown and last.commits and not form_is_open and not sign_in_form(page):
            return shown
        now = page.by_ref.get(target.ref)
        if last.is_entry:
            kept = now is None or (now.checked == last.action.on if now.is_toggle else last.action.text in now.value)
            return f"{last.action}: the page kept it" if kept else ""
        if now and now.name != target.name and not entries and not asks_more and not now.disabled:
            return f'"{target.name}" now reads "{now.name}"'
        if wrote and not asks_more and not form_is_open and not sign_in_form(page) and effect.added:
            return f'{effect.requests[-1]}, and the page shows "{effect.added[0]}"'
        return ""

    async def _stopped_short(self) -> str:
        """The control that the goal forbids, once all that comes before it has been done."""
        if (
            not self.goal.limits
            or not self.own
            or (self.index + 1 < len(self.goal.tasks)
            and self.goal.tasks[self.index + 1].intent is not Intent.ASK)
        ):
            return ""
        for button in buttons_of(
            [
                control
                for control in self.page.controls
                if control.in_reach and control.landmark not in ("banner", "search")
            ]
        ):
            press = Action(Operation.CLICK, button)
            if not (commits(press, self.page, self.goal, self.index) and forbidden(press, self.goal)):
                continue
            entered = any(step.is_entry for step in coverage.episode(self.task, self.own))
            buying = bool(
                self.task.verbs & (lexicon.BUY | {"checkout"}) and key_set(button.name) & (lexicon.BUY | lexicon.AFFIRM)
            )
            if (entered or buying) and not await self._objection(self.own):
                return button.label
        return ""

    async def _answered(self) -> Judgement:
        answer, page, task = self.answer, self.page, self.task
        if answer is None:
            return _not_met("no answer was found")
        context = [*questions.page_context(page), *coverage.path_labels(self.acted)[:1]]
        if field := page.by_ref.get(answer.ref):
            source, around = f"{field.name} {field.value}", questions.around_field(field, context)
            on_page = answer.quote == questions.value_of(field)
        elif 0 <= answer.line < len(page.lines):
            source, around = (
                page.lines[answer.line].text,
                questions.around_line(page, answer.line, answer.quote, context),
            )
            on_page = answer.quote in source
        else:
            return _not_met("the answer is no longer on the page")
        if not on_page or not questions.shape_of(task).search(answer.quote):
            return _not_met("the page does not show that answer")
        if why := await questions.objection(task, around, site_words(page), self.meaning):
            return _not_met(why)
        return _confirmed(source if len(source) <= 300 else answer.quote)


def _says_absent(text: str) -> bool:
    words = " ".join(plain(text))
    return any(
        sign in words for sign in ("not found", "does not exist", "doesn t exist", "permission denied", "access denied")
    )
