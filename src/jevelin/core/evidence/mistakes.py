"""Ways in which steps that account for a task's words can still have hit the wrong thing."""

from collections.abc import Sequence
from itertools import pairwise

from jevelin.core.evidence.episode import Facts
from jevelin.core.goals import switches
from jevelin.core.goals.goal import Act, Task
from jevelin.core.goals.terms import Role
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, plain, segments
from jevelin.core.pages.page import Page
from jevelin.core.steps.actions import Operation
from jevelin.core.steps.trail import Step

_MOVING = key_set("move assign reassign give hand transfer mark flag put drag send tag label")
_REMARKS = key_set("note message review remark post feedback response update")
_EMPHASIS = key_set("sure permanently forever selected anyway understand")


def other_object(task: Task, facts: Facts, names: list[str]) -> str:
    """A control that removes or cancels something which the task does not name: "Delete my account"."""
    subject = [text for text in facts.subject if any(term.within(Bag([text])) for term in task.needed)]
    known = task.vocabulary | lexicon.VERBS | _EMPHASIS | Bag(subject + facts.path).keys
    grave = [name for name in names if key_set(name) & (lexicon.DELETE | lexicon.OTHER_COMMITS)]
    if mine := [name for name in grave if Bag([name]).has(("my", "account")) and not task.says("my", "our")]:
        return mine[0]
    return next(
        (name for name in grave if any(k not in known and not k.isdigit() for k in lexicon.telling_keys(name))), ""
    )


def wrong_row(task: Task, own: Sequence[Step], page: Page) -> str:
    """Of the same button in several rows, the one pressed must be in a row that the task names."""
    if any(step.is_entry for step in own):
        return ""
    pressed = [step.action.target for step in own if step.action.target and key_set(step.label) & task.control_verbs]
    for control in pressed:
        has_twins = any(c.label == control.label and c.row not in ("", control.row) for c in page.controls)
        named = any(
            term.within(Bag([control.row, control.name, control.section]))
            for term in task.needed
            if term.key not in lexicon.CART
        )
        if control.row and has_twins and not named:
            return control.row
    return ""


def wrong_way(task: Task, own: Sequence[Step]) -> str:
    for step in own:
        target = step.action.target
        if step.is_press and switches.is_the_wrong_way(task, step.label):
            return step.label
        if target and step.action.operation is Operation.CHECK and target.role != "radio":
            terms = [term for term in task.having(Role.ON, Role.OFF) if switches.speaks_of(term, target.name)]
            if (
                len({term.role for term in terms}) == 1
                and switches.wanted_way(task, terms, target.name) != step.action.on
            ):
                return step.label
    return ""


def overwritten(task: Task, own: Sequence[Step]) -> str:
    """A form that holds another text, on a page that does not say "new", is the form of a record that exists."""
    typed = (step for step in own if step.action.operation is Operation.TYPE and step.action.over is None)
    for step in typed if task.act is Act.CREATE else ():
        held = step.action.target.value if step.action.target and not step.searches else ""
        texts = [*step.place.labels, step.place.address, *(other.label for other in own)]
        is_another = " " in held and held != step.action.text and not any(map(str.isdigit, held))
        if is_another and not Bag(text.replace(held, "") for text in texts).keys & lexicon.NEW:
            return held
    return ""


def renamed(task: Task, own: Sequence[Step]) -> str:
    """ "Move X to Archive" and "assign X to Tom" are not met by writing that over X's name."""
    names = [keys(task.spell(name)) for name in task.phrases(Role.NAME)]
    moves = any(term.verb and term.key in _MOVING for term in task.terms) and not task.having(Role.FIELD)
    fields = (step.action.target for step in own if step.action.operation is Operation.TYPE and step.action.target)
    return next((field.value for field in fields if moves and keys(field.value) in names), "")


def other_kind(task: Task, facts: Facts) -> str:
    """ "User 5" is not "issue 5", wherever else the page says "issue"."""
    words = [keys(text) for text in facts.subject]
    for kind, number in pairwise(task.needed):
        if kind.role is Role.KIND and number.role is Role.NAME and number.key.isdecimal():
            nouns = [before for text in words for before, word in pairwise(text) if word == number.key]
            is_ours = any(kind.within(Bag([noun])) or noun in task.vocabulary | lexicon.VERBS for noun in nouns)
            if len(nouns) > 1 and len(set(nouns)) == 1 and not is_ours:
                return f"{nouns[0]} {number.text}"
    return ""


def other_creation(task: Task, own: Sequence[Step], path: Sequence[str]) -> str:
    """ "Create ticket" makes no comment on a ticket, and neither "Add a comment" nor "Edit task" makes a task."""
    if task.act is not Act.CREATE or not own:
        return ""
    places = [term for term in task.containers if term.role is Role.KIND]
    made = {key for term in task.needed if term not in places and not term.named for key in term.kin} | task.verbs
    kinds = [term for term in task.having(Role.KIND) if term not in places]
    is_a_remark = bool(made & (lexicon.RESPOND | _REMARKS)) or not kinds
    for label in [*path[:1], *(step.label for step in own if step.is_press)]:
        edits_one = keys(label)[:1] == ("edit",) and any(term.spelled_in(Bag([label])) for term in kinds[-1:])
        if edits_one and own[-1].place.held and task.says("called", "named", "titled", "new", "a", "an"):
            return label
    for label in [own[-1].label, *(part for text in own[-1].place.labels[:2] for part in segments(text)[:1])]:
        words = lexicon.telling_keys(label)
        nouns = frozenset(words) - lexicon.NEW
        if not lexicon.NEW.intersection(words[:1]) or len(nouns) != 1 or nouns & made or "to" in plain(label):
            continue
        is_the_place = any(term.spelled_in(Bag(nouns)) for term in places) and bool(task.having(Role.NAME))
        if is_the_place or (nouns <= lexicon.RESPOND and not is_a_remark):
            return label
    return ""


def ruled_out(task: Task, facts: Facts) -> str:
    texts = [Bag([text]) for text in facts.subject + facts.chosen if "\n" not in text]
    phrases = ([term for term in phrase if term.is_content] for phrase in task.phrases(Role.EXCLUDED))
    return next((task.spell(p) for p in phrases if p and any(all(t.within(text) for t in p) for text in texts)), "")
