"""Does what was done account for every word of a task?

This is the main defence against acting on, or claiming, the wrong thing. Each word must be explained by something
entered, a control used, or what the page says it is about. That a page merely mentions the word explains nothing.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from jevelin.core import lexicon, moments, pickers
from jevelin.core.actions import Operation
from jevelin.core.goal import Task
from jevelin.core.names import near_miss
from jevelin.core.page import Page
from jevelin.core.place import site_words
from jevelin.core.ports import Meaning
from jevelin.core.presses import fills_cart
from jevelin.core.terms import Role, Sort, Term
from jevelin.core.trail import Step
from jevelin.core.values import Value, spaced
from jevelin.core.words import Bag, key_set, keys, plain

_PATH_LENGTH = 3
# Words that merely belong together ("price", "stock") score below this.
_SAME_MEANING = 0.68
_NEGATIVE_PREFIX = re.compile(r"^(?:un|de|in|dis|non)-?(?=\w{4})")
_EMPHASIS = key_set("sure permanently forever selected anyway understand")
_TICKED = key_set("true false checked unchecked ticked unticked enabled disabled longer done complete finished")


@dataclass
class Facts:
    entered: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """Of the controls that were used."""
    subject: list[str] = field(default_factory=list)
    """What they were used on: the row, the record, the page's own labels and address."""
    path: list[str] = field(default_factory=list)
    """The links that led there, the last one first."""
    prose: list[str] = field(default_factory=list)
    """The part of `entered` that is free text, in which any name may occur."""
    ticked: bool = False


def _opens_the_form(step: Step, task: Task) -> bool:
    """ "Edit" or "Add book" carries its page's subject into the form; "Update profile" does not."""
    words = frozenset(lexicon.telling_keys(step.label))
    verbs = task.control_verbs | key_set("edit")
    return step.is_press and bool(words & verbs) and words <= verbs | task.vocabulary | Bag(step.place.labels).keys


def episode(task: Task, steps: Sequence[Step]) -> list[Step]:
    """The last action and those that belong with it: its form's entries, and the presses that led to the form."""
    acted = [step for step in steps if step.acted and step.action.operation is not Operation.HOVER]
    start, opened = max(len(acted) - 1, 0), False
    while start > 0 and not acted[start - 1].effect.success:
        step, target = acted[start - 1], acted[start].action.target
        led_here = step.effect.navigated or (target is not None and target.ref in step.effect.appeared)
        advances = step.is_press and lexicon.advances(step.label)
        if _opens_the_form(step, task) and not opened and (led_here or not step.commits):
            opened = not step.commits
        elif not (_is_part_of_the_form(step, led_here) or (advances and not opened)):
            break
        start -= 1
    return acted[start:]


def _is_part_of_the_form(step: Step, led_here: bool) -> bool:
    """An entry, or a press that stayed on the page. A mere look counts only if it revealed the next control."""
    target = step.action.target
    if step.action.operation in (Operation.SCROLL, Operation.SEEK) or (target and target.role == "option"):
        return not step.effect.navigated and not step.searches
    if target is None or step.effect.navigated or (step.commits and not step.is_entry):
        return False
    return (step.is_entry or not step.searches) and (led_here or not step.exploring)


def path_labels(steps: Sequence[Step]) -> list[str]:
    """The last few links followed, back to the last jump."""
    labels: list[str] = []
    for step in reversed([step for step in steps if step.acted and not step.searches]):
        jumps = step.action.operation in (Operation.OPEN, Operation.BACK)
        labels += [step.label] if step.is_press or jumps else []
        if jumps or len(labels) == _PATH_LENGTH:
            break
    return labels


def picked(steps: Sequence[Step]) -> list[str]:
    """What lists and calendars put into fields: the options clicked, and what an opened field then held."""
    clicked = [step.action.target for step in steps if step.is_press and step.action.target]
    opened = [control for control in clicked if control.is_field]
    held = [text for step in steps[-1:] for text in step.place.held + step.effect.entered]
    options = [step.label for step in pickers.picks(steps)]
    return options + ([text for text in held if all(text != control.value for control in opened)] if opened else [])


def _in_other_words(steps: Sequence[Step]) -> list[str]:
    """What went in by another way than as one field's text: keys, replies, files, times, and dates in parts."""
    actions = [step.action for step in steps]
    typed = [(action.target, action.text) for action in actions if action.target and action.text]
    found = moments.dates_entered(typed)
    found += [spoken for field, text in typed if "time" in field.kind for spoken in moments.spoken_times(text)]
    for step in steps:
        found += [f"{download.name} file" for download in step.effect.downloads]
        found += [f"{step.action.reply} prompt" for d in step.effect.dialogs if d.kind == "prompt" and d.accepted]
        if step.action.operation is Operation.PRESS:
            found += [step.action.text, step.action.text.replace("Control", "Ctrl").replace("Meta", "Cmd")]
        found += ["file attached uploaded"] if step.action.operation is Operation.UPLOAD else []
    return found


def facts_of(task: Task, steps: Sequence[Step], earlier: Sequence[Step]) -> Facts:
    """`earlier` holds the run's steps before these."""
    own = episode(task, steps)
    before = [step for step in (*earlier, *steps) if not own or step.number < own[0].number]
    facts = Facts(entered=picked(own), path=path_labels(before)[: 1 if task.verbs & lexicon.DELETE else 2])
    for step in own:
        facts.subject += [*step.place.labels, *step.place.held, step.place.address]
        if (target := step.action.target) is None or (step.searches and task.verb not in lexicon.VIEW | lexicon.FILL):
            continue
        facts.labels += [target.name, target.hint, spaced(step.action.value)]
        facts.subject += [target.row, target.section]
        if step.is_entry:
            facts.entered.append(target.name if target.is_toggle else step.action.text)
            facts.subject.append(target.value)
            facts.prose += [step.action.text] if target.kind == "multiline" else []
            facts.ticked |= target.is_toggle
    facts.entered += _in_other_words(own)
    if task.buys and own:
        # The item was chosen, and the way of delivery, on pages before the one that takes the order.
        for step in (step for step in before if step.acted and step.action.target):
            if step.action.target and fills_cart(step.action.target):
                facts.subject += [step.action.target.row] if step.action.target.row else step.place.labels
            elif (
                step.task == own[-1].task
                and (step.is_entry or step.commits or not step.exploring)
                and not step.searches
            ):
                facts.entered += [step.action.text or step.label]
                facts.labels += [step.label]
    return facts


def unentered(values: Sequence[Value], steps: Sequence[Step], page: Page) -> list[str]:
    """Names of given values that were never entered, although a field of that name stands empty."""
    used = {step.action.value for step in steps}
    empty = {key_set(field.name) for field in page.fields if field.usable and field.takes_text and not field.filled}
    return [value.name for value in values if value.name not in used and key_set(spaced(value.name)) in empty]


def shares_root(term: Term, label: str) -> bool:
    """ "Deactivate" and "inactive" both speak of a box labelled "Active"."""
    roots = {term.key, _NEGATIVE_PREFIX.sub("", term.key)}
    return any(root.startswith(key) for root in roots for key in keys(label) if len(key) >= 5 or key == root)


def is_negative(term: Term, label: str) -> bool:
    return bool(_NEGATIVE_PREFIX.match(term.key)) and not any(term.key.startswith(key) for key in keys(label))


def _number(text: str) -> float | None:
    digits = text.strip("$€£% ").replace(",", "")
    return float(digits) if re.fullmatch(r"-?\d+(\.\d+)?", digits) else None


def _leads_to_a_name(task: Task, term: Term) -> bool:
    following = (later for later in task.terms[task.terms.index(term) + 1 :] if later.sort is not Sort.GLUE)
    return next(following, term).named


def _unexplained(task: Task, facts: Facts) -> list[Term]:
    used = facts.entered + facts.labels
    # An earlier link may have been a wrong turn, so it cannot vouch for a name.
    entered, close = Bag(facts.entered), Bag(used + facts.subject + facts.path[:1])
    anywhere = Bag(used + facts.subject + facts.path)

    untyped = Bag(facts.labels + facts.subject + facts.path[:1])

    def explained(term: Term) -> bool:
        if term.role is Role.SUBJECT:
            return term.within(untyped)
        if task.creates and term.named and term.is_place and term.sort is Sort.WORD:
            return term.within(untyped) or term.within(Bag(text for text in facts.entered if text not in facts.prose))
        if term.within(entered if term.role is Role.NEW_VALUE else close if term.named else anywhere):
            return True
        if term.sort is Sort.NUMBER:
            return _number(term.text) in {_number(text) for text in facts.entered} - {None}
        if term.named:
            return False
        # "Based in Porto": the participle only introduces a value, which has to be accounted for itself.
        introduces = lexicon.is_inflected(term.lower) and (
            (task.makes and term.role is Role.VALUE and _leads_to_a_name(task, term))
            or (task.buys and term.key in lexicon.VERBS)
        )
        spelled_apart = anywhere.keys.issuperset(term.keys)
        ticked = facts.ticked and term.key in _TICKED
        return introduces or spelled_apart or ticked or any(shares_root(term, label) for label in used)

    return [term for term in task.needed if not explained(term)]


def without_classifiers(missing: list[Term], task: Task, subject: Bag, literal: Bag) -> list[Term]:
    """Drops nouns that only say what kind of thing a found name is ("the task 'Buy milk'").

    One that the site uses itself is meant literally, and stays.
    """
    terms = [term for term in task.terms if term.key not in lexicon.INTRODUCERS]

    def classifies(noun: Term) -> bool:
        at = terms.index(noun)
        beside_a_name = any(t.named and not t.owns and t.within(subject) for t in terms[max(at - 1, 0) : at + 2])
        # In "how much does the Desk Lamp weigh", the last word is a verb.
        owned = at > 0 and (terms[at - 1].owns or (terms[at - 1].named and task.says("does", "did", "do")))
        return beside_a_name and not (noun.named or owned or noun.within(literal) or noun.role is Role.VALUE)

    excused = len(missing) == 1 and missing[0] in terms and classifies(missing[0])
    return [] if excused else missing


async def beyond_meaning(
    missing: list[Term],
    texts: Iterable[str],
    task: Task,
    literal: Bag,
    meaning: Meaning,
    likeness: float = _SAME_MEANING,
) -> list[Term]:
    """Drops the few ordinary words that the texts say in other words, unless the site uses them itself."""
    if (
        not missing
        or len(missing) * 2 > len(task.needed) + 1
        or any(t.named or t.key in lexicon.CONTRASTS or t.within(literal) for t in missing)
    ):
        return missing
    words = list({word for text in texts for word in plain(text)[:12] if word.isalpha()} - lexicon.GLUE)
    return [t for t in missing if max(await meaning.similarities(t.lower, words), default=0) < likeness]


def _other_object(task: Task, facts: Facts, names: list[str]) -> str:
    """A control that removes or cancels something which the task does not name: "Delete my account"."""
    subject = [text for text in facts.subject if any(term.within(Bag([text])) for term in task.needed)]
    known = task.vocabulary | lexicon.VERBS | _EMPHASIS | Bag(subject + facts.path).keys
    grave = [name for name in names if key_set(name) & (lexicon.DELETE | lexicon.OTHER_COMMITS)]
    return next(
        (name for name in grave if any(k not in known and not k.isdigit() for k in lexicon.telling_keys(name))), ""
    )


def _wrong_row(task: Task, own: Sequence[Step], page: Page) -> str:
    """Of the same button in several rows, the one pressed must be in a row that the task names."""
    if any(step.is_entry for step in own):
        return ""
    pressed = [step.action.target for step in own if step.action.target and key_set(step.label) & task.control_verbs]
    for control in pressed[:1]:
        has_twins = any(c.label == control.label and c.row not in ("", control.row) for c in page.controls)
        named = any(
            term.within(Bag([control.row, control.name, control.section]))
            for term in task.needed
            if term.key not in lexicon.CART
        )
        if control.row and has_twins and not named:
            return control.row
    return ""


async def objection(task: Task, steps: Sequence[Step], earlier: Sequence[Step], page: Page, meaning: Meaning) -> str:
    """Why the steps do not amount to the task, or nothing if they do."""
    facts, literal = facts_of(task, steps, earlier), site_words(page)
    missing = without_classifiers(
        _unexplained(task, facts), task, Bag(text for text in facts.subject if text not in facts.entered), literal
    )
    if missing := await beyond_meaning(missing, facts.labels + facts.subject, task, literal, meaning):
        return "nothing accounts for " + ", ".join(f'"{term.text}"' for term in missing)
    names = [step.action.target.name for step in episode(task, steps) if step.action.target]
    if other := _other_object(task, facts, names) if task.needed else "":
        return f'"{other}" acts on something that the goal does not name'
    if row := _wrong_row(task, episode(task, steps), page):
        return f'the goal does not name "{row}"'
    used, strict = Bag(facts.entered + facts.labels), bool(task.verbs & lexicon.DELETE)
    subject = [term for term in task.needed if not term.within(used) and (strict or not term.owns)]
    if longer := near_miss(task, subject, facts.subject + facts.path[:1]):
        return f'the page shows "{longer}", which is not what the goal names'
    return ""
