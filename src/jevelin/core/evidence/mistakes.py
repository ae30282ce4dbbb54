"""Ways in which steps that account for a task's words can still have hit the wrong thing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from jevelin.core.evidence.episode import Facts
from jevelin.core.goals import switches
from jevelin.core.goals.ends import end_of_field, end_of_value
from jevelin.core.goals.goal import Act, Task
from jevelin.core.goals.names import kind_mistaken_for
from jevelin.core.goals.ordering import number_in
from jevelin.core.goals.terms import Role, Sort
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, plain, segments
from jevelin.core.pages.page import Page
from jevelin.core.steps.actions import AT_END, Operation
from jevelin.core.steps.trail import Step

_MOVING = key_set("move assign reassign give hand transfer mark flag put drag send tag label")
_TEXTS = key_set("line text sentence paragraph section heading link bullet word item entry row")
_REMARKS = key_set("note message review remark post feedback response update")
_EMPHASIS = key_set("sure permanently forever selected anyway understand")


def _other_object(task: Task, facts: Facts, names: list[str]) -> str:
    """A control that removes or cancels something which the task does not name: "Delete my account"."""
    subject = [text for text in facts.subject if any(term.within(Bag([text])) for term in task.needed)]
    known = task.vocabulary | lexicon.VERBS | _EMPHASIS | Bag(subject + facts.path).keys
    grave = [name for name in names if key_set(name) & (lexicon.DELETE | lexicon.OTHER_COMMITS)]
    if mine := [name for name in grave if Bag([name]).has(("my", "account")) and not task.says("my", "our")]:
        return mine[0]
    return next(
        (name for name in grave if any(k not in known and not k.isdigit() for k in lexicon.telling_keys(name))), ""
    )


def _wrong_row(task: Task, own: Sequence[Step], page: Page) -> str:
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


def _wrong_way(task: Task, own: Sequence[Step]) -> str:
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


def _overwritten(task: Task, own: Sequence[Step]) -> str:
    """A form that holds another text, on a page that does not say "new", is the form of a record that exists."""
    typed = (step for step in own if step.action.operation is Operation.TYPE and step.action.over is None)
    for step in typed if task.act is Act.CREATE else ():
        held = step.action.target.value if step.action.target and not step.searches else ""
        texts = [*step.place.labels, step.place.address, *(other.label for other in own)]
        is_another = " " in held and held != step.action.text and not any(map(str.isdigit, held))
        if is_another and not Bag(text.replace(held, "") for text in texts).keys & lexicon.NEW:
            return held
    return ""


def _renamed(task: Task, own: Sequence[Step]) -> str:
    """ "Move X to Archive" and "assign X to Tom" are not met by writing that over X's name."""
    moves = any(term.verb and term.key in _MOVING for term in task.terms) and not task.having(Role.FIELD)
    fields = (step.action.target for step in own if step.action.operation is Operation.TYPE and step.action.target)
    return next((field.value for field in fields if moves and task.is_a_name(field.value)), "")


def _swapped_ends(task: Task, own: Sequence[Step]) -> str:
    for step in (step for step in own if step.is_entry and task.says("from") and end_of_field(step.label)):
        firsts = (
            term for term in task.terms if term.is_content and term.keys == keys(step.action.text)[: len(term.keys)]
        )
        ends = {end_of_value(task, term) for term in firsts} - {""}
        if ends and end_of_field(step.label) not in ends:
            return step.label
    return ""


def _set_to_the_difference(task: Task, own: Sequence[Step]) -> str:
    """ "Raise it by 20" and "add 20 to it" are not met by writing 20 over its figure."""
    words = ["", *(term.lower for term in task.terms), ""]
    adds = task.says("add")
    differences = {
        number_in(term.text)
        for at, term in enumerate(task.terms)
        if term.sort is Sort.NUMBER
        if (words[at] == "by" and task.edits)
        or words[at + 2] in ("more", "less", "fewer")
        or (adds and task.edits and words[at + 2] == "to")
    }
    typed = (step.action for step in own if step.action.operation is Operation.TYPE)
    figures = (a for a in typed if a.target and number_in(a.target.value) and number_in(a.text) in differences)
    return next((action.text for action in figures if not task.makes), "")


def _edited_its_parent(task: Task, own: Sequence[Step]) -> str:
    """A new page under X is not made in X's own editor, although a note on X may be."""
    if task.act is not Act.CREATE or not task.having(Role.VALUE):
        return ""
    kinds = [t for t in task.terms if t.role is Role.KIND and t.is_content and t not in task.containers]
    fields = Bag(step.label for step in own if step.is_entry)
    is_a_part = any(term.within(fields) or term.key in lexicon.RESPOND | _REMARKS | _TEXTS for term in kinds)
    if not kinds or is_a_part:
        return ""
    is_an_editor = any(keys(label)[:1] == ("edit",) for step in own[-1:] for label in step.place.labels)
    return next((text for step in own[-1:] for text in step.place.held if is_an_editor and task.is_a_name(text)), "")


def _sent_a_message(task: Task, own: Sequence[Step]) -> bool:
    """Nothing is changed or switched by writing its words to somebody."""
    wrote = any(s.is_entry and s.action.target and s.action.target.kind == "multiline" for s in own)
    only_typed = all(step.action.operation is Operation.TYPE for step in own if step.is_entry)
    sets = (task.edits and not task.having(Role.FIELD) and not task.says("send", "reply", "note")) or bool(
        task.having(Role.ON)
    )
    return wrote and only_typed and sets and plain(own[-1].label) == ("send",)


def _left_filled(task: Task, own: Sequence[Step]) -> str:
    cleared = task.having(Role.CLEARED)
    added_to = (step for step in own if step.action.operation is Operation.TYPE and step.action.over == AT_END)
    return next((step.label for step in added_to if any(term.within(Bag([step.label])) for term in cleared)), "")


def _other_kind(task: Task, facts: Facts) -> str:
    """ "User 5" is not "issue 5", wherever else the page says "issue"."""
    words = [keys(text) for text in facts.subject]
    for kind, number in pairwise(task.needed):
        if kind.role is Role.KIND and number.role is Role.NAME and number.key.isdecimal():
            nouns = [before for text in words for before, word in pairwise(text) if word == number.key]
            is_ours = any(kind.within(Bag([noun])) or noun in task.vocabulary | lexicon.VERBS for noun in nouns)
            if len(nouns) > 1 and len(set(nouns)) == 1 and not is_ours:
                return f"{nouns[0]} {number.text}"
    return ""


def _other_creation(task: Task, own: Sequence[Step], path: Sequence[str]) -> str:
    """ "Create ticket" makes no comment on a ticket, and neither "Add a comment" nor "Edit task" makes a task."""
    if task.act is not Act.CREATE or not own:
        return ""
    places = [term for term in task.containers if term.role is Role.KIND]
    made = {key for term in task.needed if term not in places and not term.named for key in term.kin} | task.verbs
    kinds = [term for term in task.having(Role.KIND) if term not in places]
    is_a_remark = bool(made & (lexicon.RESPOND | _REMARKS)) or not kinds
    for label in [*path[:1], *(step.label for step in own if step.is_press)]:
        edits_one = keys(label)[:1] == ("edit",) and any(term.spelled_in(Bag([label])) for term in kinds[:2])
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


def _ruled_out(task: Task, facts: Facts) -> str:
    texts = [Bag([text]) for text in facts.subject + facts.chosen if "\n" not in text]
    phrases = ([term for term in phrase if term.is_content] for phrase in task.phrases(Role.EXCLUDED))
    return next((task.spell(p) for p in phrases if p and any(all(t.within(text) for t in p) for text in texts)), "")


def _quoting(text: str, sentence: str) -> str:
    return text and sentence.format(f'"{text}"')


def found_in(task: Task, facts: Facts, own: Sequence[Step], page: Page) -> Iterator[str]:
    """For each kind of mistake, what is wrong, or nothing."""
    pressed = [s.label for s in own if s.action.target and not s.is_entry and s.action.target.kind != "row"]
    if task.needed:
        yield _quoting(_other_object(task, facts, pressed), "{} acts on something that the goal does not name")
    yield _quoting(_overwritten(task, own) or _other_kind(task, facts), "this is the form of {}")
    yield _quoting(_other_creation(task, own, facts.path), "this is the form of {}")
    yield _quoting(_edited_its_parent(task, own), "this is the editor of {}")
    yield _quoting(_swapped_ends(task, own), "{} holds the other end")
    yield _quoting(_set_to_the_difference(task, own), "{} is the difference, and not the new figure")
    yield _quoting(_left_filled(task, own), "{} has not been emptied")
    yield _quoting(_renamed(task, own), "that would rename {}")
    yield _quoting(_wrong_row(task, own, page), "the goal does not name {}")
    yield _quoting(_wrong_way(task, own), "{} was set the other way")
    yield _quoting(_ruled_out(task, facts), "the goal rules out {}")
    used = Bag(text for step in own if step.action.target for text in (step.label, step.action.target.section))
    if own and kind_mistaken_for(task, own[-1].place, page) and not any(t.within(used) for t in task.having(Role.KIND)):
        yield "this is the page of another kind of record"
    if _sent_a_message(task, own):
        yield "that would only send a message"
    signs = Bag(facts.labels + facts.subject).keys & key_set("account register password username")
    if task.act is Act.SIGN_UP and own and not signs and not task.having(Role.KIND, Role.NAME):
        yield "nothing says that an account was made"
    holders = Bag(pressed).keys & lexicon.COLLECTIONS
    if holders and any(term.key in lexicon.COLLECTIONS for term in task.needed) and not holders & task.vocabulary:
        yield "that is another list than the goal names"
