"""The steps that belong to a task's last action, and what they entered, used and were used on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jevelin.core.goals.goal import Intent, Task
from jevelin.core.guards.presses import fills_cart
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys
from jevelin.core.pages import moments
from jevelin.core.pages.page import Page
from jevelin.core.secrecy.values import Value, spaced
from jevelin.core.steps import pickers
from jevelin.core.steps.actions import Operation
from jevelin.core.steps.trail import Step

_PATH_LENGTH = 3
_SELECTING = key_set("select click checkbox sel ids rowid")


@dataclass
class Facts:
    entered: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """Of the controls that were used."""
    subject: list[str] = field(default_factory=list)
    """What they were used on: the row, the record, the page's own labels and address."""
    path: list[str] = field(default_factory=list)
    """The links that led there, the last one first."""
    route: list[str] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    """The part of `entered` that is free text, in which any name may occur."""
    chosen: list[str] = field(default_factory=list)
    """The part of `entered` that the site offered: options and boxes."""
    unfolded: list[str] = field(default_factory=list)
    """The labels of presses that only opened or closed a part of the page."""
    ticked: bool = False


def _opens_the_form(step: Step, task: Task) -> bool:
    """ "Edit" or "Add book" carries its page's subject into the form; "Update profile" does not."""
    words = frozenset(lexicon.telling_keys(step.label)) - key_set("selected")
    verbs = task.control_verbs | key_set("edit")
    known = verbs | task.vocabulary | Bag(step.place.labels).keys | (lexicon.CREATE if task.makes else frozenset())
    return step.is_press and bool(words & verbs) and words <= known


def episode(task: Task, steps: Sequence[Step]) -> list[Step]:
    """The last action and those that belong with it: its form's entries, and the presses that led to the form."""
    acted = [step for step in steps if step.acted and step.action.operation is not Operation.HOVER]
    start, opened = max(len(acted) - 1, 0), False
    while start > 0 and not acted[start - 1].effect.success:
        step, target = acted[start - 1], acted[start].action.target
        led_here = step.effect.navigated or (target is not None and target.ref in step.effect.appeared)
        typed = acted[start - 2].action.target if start > 1 else None
        signs_in = typed is not None and typed.secret and "signin" in Bag([*step.place.labels, step.place.address]).keys
        advances = step.is_press and lexicon.advances(step.label) and not signs_in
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


def selects_a_row(step: Step) -> bool:
    """It ticks a record's box for a button that acts on all that are ticked."""
    box = step.action.target
    is_a_rows_box = box is not None and box.role == "checkbox" and bool(box.row) and step.action.on
    return is_a_rows_box and bool(key_set(step.label) & _SELECTING)


def _leaves(search: Step) -> bool:
    box = search.action.target
    return search.effect.navigated and box is not None and box.landmark != "main"


def label_of_way(step: Step) -> str:
    """A record that is opened by its row goes by that, and one that is opened by its number also by the next cell."""
    target = step.action.target
    if target is None or not target.row:
        return step.label
    cells = target.row.split(" | ")
    is_its_number = target.role == "link" and cells[0] == target.name and target.name.lstrip("#").isdecimal()
    return target.row if target.kind == "row" else " | ".join(cells[:2]) if is_its_number else step.label


def _way_back(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps from the last one back, without the detours that a link from an earlier page cuts off."""
    link: Step | None = None
    for step in reversed([step for step in steps if step.acted]):
        if link and link.origin and step.number > link.origin.after_step and step.place.url != link.place.url:
            continue
        link = step if step.origin else link
        yield step


def path_labels(steps: Sequence[Step]) -> list[str]:
    """The last few links followed, back to the last jump."""
    labels: list[str] = []
    for step in _way_back(steps):
        if step.searches:
            # A search of the whole site leaves the way behind, where one in a list stays on it.
            if _leaves(step):
                break
            continue
        jumps = step.action.operation in (Operation.OPEN, Operation.BACK)
        labels += [label_of_way(step)] if step.is_press or jumps else []
        if jumps or len(labels) == _PATH_LENGTH:
            break
    return labels


def route(steps: Sequence[Step]) -> list[str]:
    """All that the way here passed through since its last jump."""
    labels: list[str] = []
    for step in _way_back(steps):
        labels += [step.label] if not step.is_entry else []
        if step.action.operation in (Operation.OPEN, Operation.BACK) or (step.searches and _leaves(step)):
            break
        labels += step.origin.labels if step.origin else step.place.labels
    return labels[: 6 * _PATH_LENGTH]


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
    origin = own[0].origin if own else None
    way = [step for step in before if origin is None or step.number <= origin.after_step]
    facts = Facts(
        entered=picked(own), chosen=picked(own), path=path_labels(way)[: 1 if task.verbs & lexicon.DELETE else 2]
    )
    facts.route = route(way)
    folds = (step.action.target for step in (*way, *own) if step.is_press and not step.effect.navigated)
    facts.unfolded = [fold.label for fold in folds if fold and fold.expanded is not None and not fold.is_field]
    for step in own:
        facts.subject += (
            step.origin.labels if step.origin else [*step.place.labels, *step.place.held, step.place.address]
        )
        if (target := step.action.target) is None or (step.searches and task.intent is not Intent.FILL):
            continue
        facts.labels += [target.label, target.hint, spaced(step.action.value)]
        facts.labels += [target.kind] if target.kind in ("date", "time", "email") else []
        facts.subject += [] if step.origin or (task.selects and target.is_field) else [target.row, target.section]
        if step.is_entry:
            facts.entered.append(target.name if target.is_toggle else step.action.text)
            facts.subject += [target.value] if task.edits or target.kind != "multiline" else []
            facts.prose += [step.action.text] if target.kind == "multiline" else []
            facts.chosen += facts.entered[-1:] if step.action.operation is not Operation.TYPE and step.action.on else []
            facts.ticked |= target.is_toggle
    facts.entered += _in_other_words(own)
    if len(own) == 2 and "@" in own[0].action.text and keys(own[1].label) == ("subscrib",):
        facts.labels.append("newsletter mailing list")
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
