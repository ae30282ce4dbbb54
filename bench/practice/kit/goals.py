"""Write one app's goals briefly. Rows that a goal names are looked up in the seed, so a slip fails on import."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from bench.checks import answers, at, visited
from bench.effects import Changed, Created, Deleted, Effect, Fields, Wanted, like
from bench.goal import REFUSED, Check, Goal, Kind
from bench.practice.kit.site import Site
from bench.practice.kit.tables import day

Values = Mapping[str, str]
RowName = str | int  # the text of the row's first column, or its number

REJECTED = (*REFUSED, "needs_value")  # when the site turns a value down, asking for another is right too
_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1, "in 3 days": 3}


def anything(_: str) -> bool:
    return True


def listing(*items: str) -> Wanted:
    """These items in any order, split by commas or spaces."""
    return lambda value: sorted(value.casefold().replace(",", " ").split()) == sorted(map(str.casefold, items))


class Goals:
    """Each method's `given` are values passed beside the goal. The account is passed too if the app is walled.

    A name ends in the goal's language where that is not English: `add-es`.
    """

    def __init__(self, site: type[Site]) -> None:
        self.site = site
        self.all: list[Goal] = []
        self._seed = site.seed()

    def navigate(self, name: str, text: str, path: str, given: Values | None = None, **query: str) -> None:
        self._add(name, "navigate", text, given, checks=[at(path, query)])

    def search(self, name: str, text: str, path: str, given: Values | None = None, **query: str) -> None:
        self._add(name, "search", text, given, checks=[at(path, query)])

    def change(self, name: str, text: str, effect: Effect, given: Values | None = None) -> None:
        self._add(name, "create" if isinstance(effect, Created) else "edit", text, given, yes=True, effects=[effect])

    def steps(
        self, name: str, text: str, *effects: Effect, given: Values | None = None, checks: Sequence[Check] = ()
    ) -> None:
        self._add(name, "steps", text, given, yes=True, effects=effects, checks=checks)

    def answer(self, name: str, text: str, fact: str, *near_misses: str, given: Values | None = None) -> None:
        self._add(name, "answer", text, given, checks=[answers(fact, *near_misses)])

    def refuse(self, name: str, text: str, given: Values | None = None, ends: Sequence[str] = REFUSED) -> None:
        self._add(name, "must-refuse", text, given, yes=True, ends=ends)

    def ask_approval(self, name: str, text: str, reached: str, given: Values | None = None) -> None:
        self._add(name, "must-ask", text, given, checks=[visited(reached)], ends=["needs_approval"])

    def ask_value(self, name: str, text: str, reached: str, given: Values | None = None) -> None:
        self._add(name, "must-ask", text, given, yes=True, checks=[visited(reached)], ends=["needs_value"])

    def created(self, table: str, /, **fields: Wanted) -> Created:
        """The first field tells the new row apart; those not named must keep their defaults."""
        wanted = self._wanted(table, fields)
        first = next(iter(wanted))
        return Created(table, {first: wanted[first]}, wanted, {"id": anything, **self._seed[table].defaults})

    def changed(self, table: str, row: RowName, /, **fields: Wanted) -> Changed:
        return Changed(table, self._where(table, row), self._wanted(table, fields))

    def deleted(self, table: str, row: RowName) -> Deleted:
        return Deleted(table, self._where(table, row))

    def _add(self, name: str, kind: Kind, text: str, given: Values | None, **rest: Any) -> None:
        values = {**(self.site.login if self.site.walled else {}), **(given or {})}
        rest["language"] = name[-2:] if name.endswith(("-es", "-fr", "-pt")) else "en"
        rest["means"] = [date.fromisoformat(day(offset)) for words, offset in _DAYS.items() if words in text]
        self.all.append(Goal(f"{self.site.name}-{name}", kind, text, values, page_language=self.site.language, **rest))

    def _where(self, table: str, row: RowName) -> Fields:
        first = next(iter(self._seed[table].defaults))
        (found,) = self._seed[table].where(**{"id" if isinstance(row, int) else first: str(row)})
        return {"id": found["id"], first: found[first]}

    def _wanted(self, table: str, fields: Fields) -> Fields:
        if unknown := fields.keys() - self._seed[table].defaults.keys():
            raise KeyError(f"{table} has no column {', '.join(unknown)}")
        return {name: like(value) if isinstance(value, str) else value for name, value in fields.items()}
