"""A site's own way to find things: its search box, and what to type in it."""

from collections.abc import Sequence

from jevelin.core.goals.goal import Act, Intent, Task
from jevelin.core.goals.terms import Role, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.forms import is_search_field
from jevelin.core.pages.page import CHROME, Control, Page
from jevelin.core.steps.actions import Action, Operation


def search_box(page: Page) -> Control | None:
    """The one that belongs to the content, if the site's frame has another. A menu's filter is none."""
    boxes = [field for field in page.fields if field.usable and not field.readonly and is_search_field(field, page)]
    boxes = [
        box for box in boxes if box.form is not None or "filter" not in key_set(box.label) or box.landmark not in CHROME
    ]
    content = next((at for at, line in enumerate(page.lines) if line.landmark == "main"), 0)

    def remoteness(box: Control) -> tuple[bool, ...]:
        return (
            not (box.focused and box.filled),
            box.landmark in CHROME - {"search"},
            box.landmark == "search" and box.line <= content,
        )

    return min(boxes, key=remoteness, default=None)


def named_box(page: Page, scope: Sequence[Term]) -> Control | None:
    """In a search form of several fields, the one that the task speaks of: "posted by"."""
    fields = (field for field in page.fields if field.usable and field.takes_text and not field.secret)
    named = (f for f in fields if any(term.role is Role.FIELD and term.within(Bag([f.label])) for term in scope))
    return next((field for field in named if any(is_search_field(other, page) for other in page.beside(field))), None)


def lone_text_field(page: Page) -> Control | None:
    """Where a goal says to search and nothing is marked as a search box."""
    fields = [f for f in page.fields if f.usable and f.takes_text and not f.secret and f.kind != "multiline"]
    fields = [f for f in fields if f.landmark not in CHROME and not any(c.secret for c in page.beside(f))]
    return fields[0] if len(fields) == 1 else next((field for field in fields if field.role == "combobox"), None)


def search_for(text: str, box: Control) -> list[Action]:
    return [Action(Operation.TYPE, box, text), Action(Operation.PRESS, box, "Enter")]


def subject_of(task: Task, known: Bag) -> str:
    """The words to look the task's subject up by: its first name, or else its last plain phrase."""
    names = task.phrases(Role.NAME, Role.QUERY)
    # A wiki makes a page by way of the search for it.
    names = names or task.phrases(Role.VALUE)[:1] * (task.creates and task.says("page"))
    plain = task.phrases(Role.KIND, Role.TRAIT) * (not task.makes or task.act is Act.COLLECT)
    plain = plain[::-1] + [
        p for p in task.phrases(Role.FIELD) if task.intent is Intent.ASK and p[0].matters and p[-1].matters
    ]
    names.sort(key=lambda name: name[0] in task.containers)
    for phrase in names or plain:
        telling = [term for term in phrase if term.matters and term.key not in lexicon.COLLECTIONS]
        if not all(term.within(known) for term in telling) and len(text := task.spell(phrase)) > 2:
            return text
    return ""
