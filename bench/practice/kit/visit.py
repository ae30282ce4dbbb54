"""One request to a practice app, and the ways to answer it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from urllib.parse import urlencode

from jinja2 import Template

from bench.practice.kit.tables import Row, Table


@dataclass(frozen=True)
class Reply:
    status: int
    html: str = ""
    location: str = ""


@dataclass
class Session:
    user: str = ""
    flash: str = ""
    draft: Row = field(default_factory=dict)  # what a wizard has gathered so far


@dataclass(frozen=True)
class Visit:
    path: str
    query: Row
    form: Row  # the values of a repeated name are joined by commas
    referrer: str
    fetched: bool  # asked for by the page's script
    session: Session
    db: Mapping[str, Table]
    template: Template

    @property
    def route(self) -> list[str]:
        return [part for part in self.path.split("/") if part]

    def page(self, name: str, *, status: int = 200, **context: object) -> Reply:
        html = self.template.render({**vars(self), **vars(self.session), "page": name, "link": self.link, **context})
        self.session.flash = ""
        return Reply(status, html)

    def paged(self, name: str, rows: Sequence[Row], size: int, **context: object) -> Reply:
        """One page of a list, chosen by `?page=`."""
        pages = max(1, ceil(len(rows) / size))
        asked = self.query.get("page", "")
        number = min(max(int(asked), 1), pages) if asked.isdecimal() else 1
        shown = rows[(number - 1) * size : number * size]
        return self.page(name, status=200, rows=shown, total=len(rows), number=number, pages=pages, **context)

    def link(self, **changes: object) -> str:
        return f"{self.path}?{urlencode({**self.query, **changes})}"

    def redirect(self, location: str, flash: str = "") -> Reply:
        self.session.flash = flash
        return Reply(303, location=location)

    def back(self, flash: str = "") -> Reply:
        return self.redirect(self.referrer, flash)

    def ticked(self, *boxes: str) -> Row:
        """The form, with these checkboxes as "yes" or empty: a browser leaves out the unticked ones."""
        return self.form | {box: "yes" if self.form.get(box) else "" for box in boxes}

    def blank(self, *names: str) -> list[str]:
        return [name for name in names if not self.form.get(name)]

    def filtered(self, rows: Sequence[Row], *columns: str) -> list[Row]:
        """The rows that agree with the query on those of the columns that it names."""
        return [row for row in rows if all(self.query.get(name, "") in ("", row[name]) for name in columns)]
