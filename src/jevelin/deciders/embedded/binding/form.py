"""Puts the ways of binding in order, for one form."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from jevelin.core.evidence.episode import episode, path_labels
from jevelin.core.goals.goal import Act, Intent, Task
from jevelin.core.goals.names import near_miss
from jevelin.core.goals.terms import Role
from jevelin.core.language.words import Bag, key_set, keys
from jevelin.core.pages.forms import is_search_field, words_of
from jevelin.core.pages.page import Control, Page
from jevelin.core.pages.place import place_of
from jevelin.core.ports import Meaning, Situation
from jevelin.core.secrecy.values import Value, account_name, credential_name
from jevelin.core.steps import pickers
from jevelin.core.steps.actions import AT_END
from jevelin.core.steps.trail import Step
from jevelin.deciders.embedded.binding.choices import bind_boxes, bind_options
from jevelin.deciders.embedded.binding.compound import bind_date_parts, bind_files, bind_series
from jevelin.deciders.embedded.binding.entries import Entry
from jevelin.deciders.embedded.binding.given import bind_by_meaning, bind_by_name
from jevelin.deciders.embedded.binding.sentence import Sentence
from jevelin.deciders.embedded.binding.spans import bind_cued, bind_leftovers

_ORDERING = key_set("sort descending ascending")
_CURRENT = key_set("old current")


@dataclass
class Binding:
    controls: list[Control]
    entries: list[Entry]
    unvalued: list[Control] = field(default_factory=list)
    unplaced: list[Value] = field(default_factory=list)
    """Given values that found no field, although some stay empty."""

    @property
    def lacking(self) -> list[Control]:
        """Required fields that would stay empty."""
        bound = [entry.field for entry in self.entries]
        chosen = {c.group for c in self.controls if c.group and (c.checked or c in bound)}
        required = [c for c in self.controls if c.is_field and c.usable and (c.required or c.name.endswith("*"))]
        return [
            c
            for c in required
            if c.role != "select" or any(c.options)
            if not (c.filled or (c.value and c.role == "combobox") or c.checked or c in bound or c.group in chosen)
        ]


def _fields_for(task: Task, controls: Sequence[Control], situation: Situation) -> list[Control]:
    page = situation.page
    searches = task.intent is not Intent.CHANGE and (task.act is Act.FILTER or task.says("search"))
    fields = [
        c
        for c in controls
        if c.is_field
        and not (c.disabled or c.covered or (c.role == "select" and not any(c.options)))
        and (searches or not is_search_field(c, page) or (c.role == "combobox" and c.form is not None))
    ]
    fields = [c for c in fields if task.act is Act.SORT or not (task.selects and key_set(c.name) & _ORDERING)]
    fields = [c for c in fields if not (task.act is Act.SORT and c.takes_text and c.role != "combobox")]
    names = [term for term in task.needed if term.is_place]
    # A setting's own name may stand only in its row.
    names = names + task.having(Role.ON, Role.OFF, Role.FIELD) * (not task.having(Role.NAME))

    def fit(control: Control) -> tuple[int, int]:
        found = [term for term in names if term.within(Bag([control.row]))]
        return len(found), not near_miss(task, found, [control.row])

    # Of the same field in several rows, only the one in the task's row is on offer.
    twins: dict[tuple[str, str], list[Control]] = {}
    for control in fields:
        twins.setdefault((control.role, control.name), []).append(control)
    for rows in (rows for rows in twins.values() if len(rows) > 1 and all(control.row for control in rows)):
        best = max(rows, key=fit)
        # A table of fields often ends in blank rows, for more of the same.
        in_use = [control for control in rows if control.filled and task.edits and not control.is_toggle]
        kept = [best] if fit(best)[0] else in_use * (len(in_use) == 1)
        dropped = {control.ref for control in rows if control not in kept}
        fields = [control for control in fields if control.ref not in dropped]
    return fields


def _values_for(situation: Situation, fields: Sequence[Control]) -> tuple[list[Value], list[Value]]:
    """The given values that are still unused, and those that another form has taken."""
    here = {control.ref for control in fields}
    spent = {
        s.action.value
        for s in situation.steps
        if s.acted
        and s.action.target
        and s.action.target.ref not in here
        and (
            s.place.url != situation.page.url
            or s.task != situation.index
            or (s.action.target.secret and "signin" in Bag(s.place.labels).keys)
        )
    }
    written = {term.text for task in situation.goal.tasks for term in task.terms}
    values = [value for value in situation.values if f"<secret:{value.name}>" not in written or value.name in spent]
    return [v for v in values if v.name not in spent], [v for v in values if v.name in spent]


def _keep_existing_text(entry: Entry, task: Task) -> None:
    """A long text is added to, unless the goal says to replace it."""
    replaces = task.says("replace", "overwrite", "set", "change", "update", "rewrite") and not task.says(
        "add", "append", "adding"
    )
    held = entry.field.value
    if (
        entry.field.kind == "multiline"
        and held.strip()
        and entry.text
        and entry.over is None
        and not replaces
        and held.strip() != entry.text.strip()
    ):
        entry.over, entry.text = AT_END, ("" if held.endswith("\n") else "\n") + entry.text


def _enabling_choices(sentence: Sentence) -> list[Entry]:
    """A field that stands in one line with a radio button counts only once that is chosen: "resolve as [fixed]"."""
    radios = [field for field in sentence.free if field.role == "radio"]
    beside = ([r for r in radios if r.line == e.field.line] for e in sentence.entries if not e.field.is_toggle)
    return [Entry(found[0]) for found in beside if len(found) == 1 and found[0].name and not found[0].checked]


def _swapped_fields(own: Sequence[Step], page: Page) -> dict[str, Control]:
    """Fields that the page replaced as we typed, by the text that their successors hold. A sent form has none."""
    if any(step.commits or step.effect.navigated or step.effect.requests for step in own if step.is_press):
        return {}
    typed = [step.action for step in own if step.is_entry and step.action.text]
    return {a.text: a.target for a in typed if a.target and a.target.ref not in page.by_ref}


async def bind(situation: Situation, controls: list[Control], meaning: Meaning) -> Binding:
    task, page = situation.task, situation.page
    fields = _fields_for(task, controls, situation)
    if not fields:
        return Binding(controls, [])
    # The form is read as it was before we typed in it, so that each decision binds it the same way.
    own = episode(task, situation.own_steps)
    first_seen = {s.action.target.ref: s.action.target for s in reversed(own) if s.is_entry and s.action.target}
    swapped = _swapped_fields(own, page)
    order = {control.ref: at for at, control in enumerate(controls)}
    order |= {swapped[c.value].ref: order[c.ref] for c in fields if c.value in swapped}
    fields = [first_seen.get(c.ref) or (c.takes_text and swapped.get(c.value)) or c for c in fields]
    held = [c.value for c in fields if c.takes_text and c.kind != "multiline" and not c.row and not c.readonly]
    # A field's row says which record it is for, unless it is only the field's own label and value.
    rows = [control.row for control in fields if not (control.name and control.row.startswith(control.name))] + [
        s.action.target.row for s in own if s.is_press and s.action.target and s not in pickers.picks(own)
    ]
    subject = Bag(
        [
            *place_of(page).labels,
            place_of(page).address,
            *held,
            *rows,
            *path_labels([s for s in situation.own_steps if s.effect.navigated])[:1],
        ]
    )
    elsewhere = Bag(s.action.text for s in own if s.is_entry and s.action.target and s.action.target not in fields)

    sentence = Sentence(task, fields, page, subject, elsewhere)
    unused, spent = _values_for(situation, fields)
    bind_files(sentence, unused)
    bind_date_parts(sentence, unused)
    bind_series(sentence)
    bind_options(sentence)
    bind_boxes(sentence)
    unvalued = bind_cued(sentence)
    account = credential_name(situation.values)

    def unbound() -> list[Value]:
        taken = {entry.value for entry in sentence.entries}
        texts = {entry.text for entry in sentence.entries}
        return [value for value in unused if value.name not in taken and (value.secret or value.text not in texts)]

    sentence.bind(bind_by_name(unbound(), sentence.free))
    bind_leftovers(sentence, unvalued)
    # "Change the price to 85" says all that is to change, whatever other values came with it.
    is_spelled_out = task.edits and any(not entry.value for entry in sentence.entries)
    if (sentence.entries or own or task.makes) and not is_spelled_out:
        rest = [value for value in unbound() if value is not account and not key_set(value.text) <= subject.keys]
        sentence.bind(await bind_by_meaning(rest, sentence.free, meaning, not sentence.entries))
    # A value serves a second form only where that form insists. The account's name is never a new record's.
    insistent = [c for c in sentence.free if not c.filled and (words_of(c) & _CURRENT if c.secret else c.required)]
    sentence.bind(bind_by_name([value for value in spent if value is not account or "@" in value.text], insistent))
    for entry in sentence.entries:
        _keep_existing_text(entry, task)
    sentence.bind(_enabling_choices(sentence))
    entries = sorted(sentence.entries, key=lambda entry: order[entry.field.ref])
    has_room = any(c.takes_text and c.usable and not (c.filled or c.secret) for c in sentence.free)
    said = Bag([situation.goal.text, *subject.texts])
    unplaced = [
        v
        for v in unbound()
        if has_room and not (v.secret or v.file or v is account_name(unused) or said.has(keys(v.text)))
    ]
    return Binding(controls, entries, [control for control in unvalued if control in sentence.free], unplaced)
