"""Puts a frame's reading into that of the document around it, where the frame stands."""

from dataclasses import dataclass

from jevelin.core.pages.page import Page


@dataclass
class Frame:
    """Mirrors `Frame` in `web/page/model.ts`."""

    ref: str
    name: str
    line: int
    control: int
    landmark: str
    covered: bool
    layer: str
    form: int | None = None


def _shift(page: Page, start: int, first_control: int, by: int) -> None:
    """Moves every mention of a line from `start` on."""

    def moved(index: int | None) -> int | None:
        return index + by if index is not None and index >= start else index

    for line in page.lines:
        line.parent, line.header = moved(line.parent), moved(line.header)
    for control in page.controls[first_control:]:
        control.line += by
    page.anchor += by if page.anchor >= start else 0


def splice(page: Page, frame: Frame, inside: Page) -> None:
    page.more_coming |= inside.more_coming
    if inside.url.startswith("chrome-error:"):
        return
    _shift(page, frame.line, frame.control, len(inside.lines))
    _shift(inside, 0, 0, frame.line)
    for line in inside.lines:
        line.landmark, line.layer = frame.landmark or line.landmark, line.layer or frame.layer
    # A frame with no address of its own has the origin of the document around it.
    address = inside.url if not inside.url.startswith("about:") else page.url
    is_editor = len(inside.controls) == 1 and inside.controls[0].kind == "multiline" and not inside.forms
    for control in inside.controls:
        control.landmark, control.layer = frame.landmark or control.landmark, control.layer or frame.layer
        control.covered |= frame.covered
        control.section = control.section or frame.name
        # A frame with no form of its own, such as an editor's, is part of the form around it.
        control.form = frame.form if control.form is None else control.form + len(page.forms)
        if address != page.url or not is_editor:
            control.frame = control.frame or address
    if is_editor:
        inside.controls[0].name = inside.controls[0].name or frame.name
    page.forms += inside.forms
    page.lines[frame.line : frame.line] = inside.lines
    page.controls[frame.control : frame.control] = inside.controls
    page.truncated |= inside.truncated
    page.scrolls |= inside.scrolls
