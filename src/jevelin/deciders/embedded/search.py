"""A site's own ways to find things: its search box, and its next page."""

from jevelin.core import lexicon, questions
from jevelin.core.actions import Action, Operation
from jevelin.core.forms import is_search_field
from jevelin.core.goal import Intent, Task
from jevelin.core.page import CHROME, Control, Page
from jevelin.core.terms import Sort, Term
from jevelin.core.words import Bag, key_set

_ONWARD = key_set("next older more")
_PAGING = _ONWARD | key_set("load show page results")


def search_box(page: Page) -> Control | None:
    """The one that belongs to the content, if the site's frame has another. A menu's filter is none."""
    boxes = [field for field in page.fields if field.usable and not field.readonly and is_search_field(field, page)]
    boxes = [
        box for box in boxes if box.form is not None or "filter" not in key_set(box.label) or box.landmark not in CHROME
    ]
    return min(
        boxes, key=lambda box: (not (box.focused and box.filled), box.landmark in CHROME - {"search"}), default=None
    )


def lone_text_field(page: Page) -> Control | None:
    """Where a goal says to search and nothing is marked as a search box."""
    fields = [f for f in page.fields if f.usable and f.takes_text and not f.secret and f.kind != "multiline"]
    fields = [field for field in fields if field.landmark not in CHROME]
    return fields[0] if len(fields) == 1 else next((field for field in fields if field.role == "combobox"), None)


def search_for(text: str, box: Control) -> list[Action]:
    return [Action(Operation.TYPE, box, text), Action(Operation.PRESS, box, "Enter")]


def subject_of(task: Task, known: Bag) -> str:
    """The words to look the task's subject up by: its first name, or else its last plain phrase."""
    asked = questions.head_of(task) if task.intent is Intent.ASK else []
    if task.creates and not any(term.named and term.is_place for term in task.needed) and not task.says("to"):
        return (
            next((t.text for t in task.needed if t.named and t.sort in (Sort.WORD, Sort.QUOTE)), "")
            if task.says("page")
            else ""
        )
    runs: list[list[Term]] = [[]]
    for at, term in enumerate(task.terms):
        run, following = runs[-1], task.terms[at + 1 : at + 2]
        inside_name = bool(run) and run[-1].named and any(t.named and t.sort is not Sort.QUOTE for t in following)
        if term.matters and term.is_place and term.key not in lexicon.CART and (term.named or term not in asked):
            breaks = run and (run[-1].named != term.named or run[-1].owns or Sort.QUOTE in (term.sort, run[-1].sort))
            if breaks and not inside_name and not (term.named and any(t.named for t in run)):
                runs.append([])
            runs[-1].append(term)
        elif not (inside_name and term.lower in ("of", "the")):
            runs.append([])
    runs = [run for run in [asked, *runs] if not all(term.within(known) for term in run)]
    names = [run for run in runs if (run[0].named or run[-1].owns) and not (len(run) == 1 and len(run[0].text) < 3)]
    has_names = any(term.named and term.is_place for term in task.needed)
    return task.spell(names[0]) if names else task.spell(runs[-1]) if runs and not has_names else ""


def next_page(page: Page) -> Control | None:
    ways = [c for c in page.controls if c.usable and c.role in ("link", "button") and not c.submits]
    worded = (way for way in ways if key_set(way.name) & _ONWARD and key_set(way.name) <= _PAGING)
    # Among page numbers, the current one is the first that is not a link.
    numbers = {int(w.name): w for w in ways if w.name.isdecimal() and len(w.name) < 4 and not w.current}
    current = next(number for number in range(1, 1001) if number not in numbers)
    following = numbers.get(current + 1)
    is_cell = following and 0 <= following.line < len(page.lines) and page.lines[following.line].cells
    return next(worded, None) or (None if is_cell else following)
