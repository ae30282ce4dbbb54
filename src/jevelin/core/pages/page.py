"""One reading of a page. `web/page/model.ts` produces it."""

from dataclasses import dataclass, field
from functools import cached_property

from jevelin.core.language.icons import meaning_of

TEXT_ROLES = frozenset({"textbox", "searchbox", "combobox", "spinbutton", "slider"})
TOGGLE_ROLES = frozenset({"checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio"})
_FIELD_ROLES = TEXT_ROLES | TOGGLE_ROLES | {"select", "file"}
# Around the content, the same on every page of a site.
CHROME = frozenset({"navigation", "banner", "contentinfo", "complementary", "search"})
_ITEM_LINES = 14


@dataclass(slots=True)
class Control:
    ref: str
    """`d3e12` is element 12 of document 3. Each frame's document has its own number, and none is reused."""
    role: str
    name: str
    line: int = 0
    value: str = ""
    """Always empty for a secret field; `filled` says whether it holds anything."""
    kind: str = ""
    """The input type, `multiline`, `plain` for an element that only acts as a button, or `row` for one that opens."""
    hint: str = ""
    href: str = ""
    form: int | None = None
    landmark: str = ""
    row: str = ""
    """The text of the row or card around it."""
    section: str = ""
    group: str = ""
    options: tuple[str, ...] = ()
    opener: str = ""
    """For a hidden control, the ref of the one that reveals it."""
    checked: bool | None = None
    expanded: bool | None = None
    current: bool = False
    disabled: bool = False
    required: bool = False
    readonly: bool = False
    invalid: bool = False
    focused: bool = False
    secret: bool = False
    filled: bool = False
    submits: bool = False
    popup: bool = False
    hidden: bool = False
    covered: bool = False
    frame: str = ""
    """The address of the frame that it is in, if any."""
    layer: str = ""
    """Names the banner, dialog or other floating part that it is in, if any."""

    @property
    def label(self) -> str:
        if self.name[:1].isalnum():
            return self.name
        is_an_icon = not self.is_field and not any(map(str.isalnum, self.name))
        return (is_an_icon and meaning_of(self.name, self.hint)) or self.name or self.hint or self.role

    @property
    def identity(self) -> tuple[str, str, str]:
        """What makes it the same control on another load of the page."""
        return self.role, self.label, self.row

    @property
    def in_reach(self) -> bool:
        return not (self.hidden or self.covered)

    @property
    def usable(self) -> bool:
        return self.in_reach and not self.disabled

    @property
    def takes_text(self) -> bool:
        return self.role in TEXT_ROLES and bool(self.kind)

    @property
    def is_toggle(self) -> bool:
        return self.role in TOGGLE_ROLES

    @property
    def is_field(self) -> bool:
        return self.role in _FIELD_ROLES


@dataclass(slots=True)
class Line:
    text: str
    level: int = 0
    """1 to 6 for a heading."""
    parent: int | None = None
    """The heading or defined term that this line falls under."""
    cells: tuple[str, ...] = ()
    header: int | None = None
    term: bool = False
    """It labels other text: a defined term, a field's label or a table's header."""
    tone: str = ""
    """`error`, `success` or `notice`, where the site marks it as a message."""
    landmark: str = ""
    only_controls: bool = False
    ticking: bool = False
    """A poll or a clock rewrites it."""
    layer: str = ""
    ref: str = ""
    """A short line can be pointed at, as a control can."""
    begins: tuple[tuple[str, int], ...] = ()
    """The items that begin here, each as its list and its number of lines."""

    def as_target(self, index: int) -> Control:
        return Control(self.ref, "text", self.text, index, landmark=self.landmark)


@dataclass(slots=True)
class Form:
    method: str = ""
    action: str = ""
    name: str = ""


@dataclass(slots=True)
class Request:
    """A request that may change something: any method but GET, HEAD and OPTIONS."""

    method: str
    url: str
    status: int = 0
    """0 if it got no answer."""

    @property
    def failed(self) -> bool:
        return not 200 <= self.status < 400

    def __str__(self) -> str:
        return f"{self.method} {self.url} → {self.status or 'no answer'}"


@dataclass(slots=True)
class Dialog:
    kind: str
    message: str
    accepted: bool


@dataclass(slots=True)
class Download:
    name: str
    url: str
    path: str = ""
    """Empty if it failed."""


@dataclass
class Page:
    url: str
    title: str = ""
    language: str = ""
    controls: list[Control] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    forms: list[Form] = field(default_factory=list)
    anchor: int = -1
    """The line that the address's fragment points to."""
    truncated: bool = False
    scrolls: bool = False
    """Scrolling may draw more than it holds now."""
    more_coming: bool = False
    """Work is still pending that a longer wait would see through."""
    scripted: bool = True
    """It has code of its own or a frame, so that more can come of an action than its markup says."""
    document: str = ""
    status: int = 200
    unreachable: bool = False
    """No answer came, and `status` only stands for that."""
    from_post: bool = False
    retry_after: float = 0.0
    tabs: int = 1
    """How many the run has open."""
    requests: list[Request] = field(default_factory=list)
    """Those that ended since the previous reading; likewise `dialogs` and `downloads`."""
    dialogs: list[Dialog] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)

    @cached_property
    def by_ref(self) -> dict[str, Control]:
        return {control.ref: control for control in self.controls}

    @cached_property
    def pointable(self) -> list[Control]:
        """The lines of plain text that can be clicked, dragged or dropped on."""
        return [line.as_target(at) for at, line in enumerate(self.lines) if line.ref and line.ref not in self.by_ref]

    @cached_property
    def fields(self) -> list[Control]:
        return [control for control in self.controls if control.is_field]

    @cached_property
    def unfolded(self) -> list[Control]:
        return [control for control in self.controls if control.expanded]

    @cached_property
    def texts(self) -> frozenset[str]:
        return frozenset(line.text for line in self.lines)

    @cached_property
    def fingerprint(self) -> int:
        """Equal for two readings that differ only in what ticks by itself. Valid within one process."""
        states = ((c.name, c.value, c.filled, c.checked, c.expanded, c.current, c.usable) for c in self.controls)
        return hash((self.url, tuple(line.text for line in self.lines if not line.ticking), tuple(states)))

    @property
    def notices(self) -> list[str]:
        return ["The page is so large that only part of it was read."] * self.truncated

    def form_of(self, control: Control) -> Form | None:
        """None for a control of another reading, too."""
        return None if control.form is None or control.ref not in self.by_ref else self.forms[control.form]

    def beside(self, control: Control) -> list[Control]:
        """The controls in reach that share its form or, with no form, its part of the page."""
        return [c for c in self.controls if c.in_reach and group_of(c) == group_of(control)]

    def above(self, index: int) -> list[Line]:
        """The terms and headings that a line falls under, nearest first."""
        found: list[Line] = []
        while (parent := self.lines[index].parent) is not None and parent < index:
            found.append(self.lines[parent])
            index = parent
        return found

    def item_around(self, index: int) -> list[Line]:
        """The lines of the smallest item of a list that holds this line and others."""
        for start in range(index, max(index - _ITEM_LINES, -1), -1):
            for _, length in self.lines[start].begins:
                if start + length > index and length > 1:
                    return self.lines[start : start + length]
        return []


def is_address(href: str) -> bool:
    """Whether a link leads to a page, as opposed to only running a script."""
    return href.startswith(("http", "file")) and not href.endswith("#")


def group_of(control: Control) -> int | str:
    return control.frame + control.landmark if control.form is None else control.form
