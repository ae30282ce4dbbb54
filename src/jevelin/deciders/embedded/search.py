"""Using a site's own search."""

from jevelin.core.actions import Action, Operation
from jevelin.core.forms import is_search_field
from jevelin.core.page import CHROME, Control, Page


def search_box(page: Page) -> Control | None:
    """The one that belongs to the content, if the site's frame has another."""
    boxes = [field for field in page.fields if field.usable and not field.readonly and is_search_field(field, page)]
    return min(boxes, key=lambda box: box.landmark in CHROME - {"search"}, default=None)


def lone_text_field(page: Page) -> Control | None:
    """Where a goal says to search and nothing is marked as a search box."""
    fields = [f for f in page.fields if f.usable and f.takes_text and not f.secret and f.kind != "multiline"]
    return fields[0] if len(fields) == 1 else next((field for field in fields if field.role == "combobox"), None)


def search_for(text: str, box: Control) -> list[Action]:
    return [Action(Operation.TYPE, box, text), Action(Operation.PRESS, box, "Enter")]
