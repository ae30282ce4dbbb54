"""Compare the changes in an app's state with those that a goal asked for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bench.apps.base import Record, State

Wanted = str | Callable[[str], bool]
Fields = Mapping[str, Wanted]


@dataclass(frozen=True)
class Created:
    table: str
    where: Fields
    fields: Fields = field(default_factory=dict)
    defaults: Fields = field(default_factory=dict)  # what an untouched form saves, where that is not empty


@dataclass(frozen=True)
class Changed:
    table: str
    where: Fields
    fields: Fields


@dataclass(frozen=True)
class Deleted:
    table: str
    where: Fields


Effect = Created | Changed | Deleted


@dataclass
class Difference:
    missing: list[str] = field(default_factory=list)  # asked for and not done
    unasked: list[str] = field(default_factory=list)  # done and not asked for, wrong values included


@dataclass(frozen=True)
class _Like:
    text: str

    def __call__(self, value: str) -> bool:
        return value.strip().rstrip(".").casefold() == self.text.rstrip(".").casefold()

    def __str__(self) -> str:
        return self.text


def like(text: str) -> Wanted:
    """Text taken from a sentence, where its case and a closing full stop are the typist's choice."""
    return _Like(text)


def compare(effects: Sequence[Effect], before: State, after: State) -> Difference:
    difference = Difference()
    waiting = list(effects)
    for key in sorted(before.keys() | after.keys()):
        old, new = before.get(key), after.get(key)
        if old == new:
            continue
        name = " ".join(key)
        effect = next((effect for effect in waiting if _covers(effect, key[0], old, new)), None)
        if effect is None:
            difference.unasked.append(f"{name} {_describe(old, new)}")
            continue
        waiting.remove(effect)  # each covers one record, so a duplicate is unasked
        if isinstance(effect, Created):
            _compare_fields(name, {**effect.where, **effect.fields}, effect.defaults, new or {}, difference)
        elif isinstance(effect, Changed):
            _compare_fields(name, effect.fields, old or {}, new or {}, difference)
    for effect in waiting:
        label = " ".join(str(value) for value in effect.where.values() if isinstance(value, str | _Like))
        difference.missing.append(f"{effect.table} {label} was not {type(effect).__name__.lower()}")
    return difference


def _covers(effect: Effect, table: str, old: Record | None, new: Record | None) -> bool:
    happened = Created if old is None else Deleted if new is None else Changed
    record = old or new or {}
    return (
        isinstance(effect, happened)
        and effect.table == table
        and all(_matches(wanted, record.get(name, "")) for name, wanted in effect.where.items())
    )


def _compare_fields(record: str, wanted: Fields, untouched: Fields, new: Record, difference: Difference) -> None:
    for name, value in new.items():
        if name in wanted and _matches(wanted[name], value):
            continue
        if not _matches(untouched.get(name, ""), value):
            difference.unasked.append(f"{record} has {name}={value!r}")
        elif name in wanted:
            difference.missing.append(f"{record} still has {name}={value!r}")


def _matches(wanted: Wanted, value: str) -> bool:
    return wanted == value if isinstance(wanted, str) else wanted(value)


def _describe(old: Record | None, new: Record | None) -> str:
    if new is None:
        return "was deleted"
    changes = {name: value for name, value in new.items() if value != (old or {}).get(name, "")}
    return f"was {'created' if old is None else 'changed'}: {changes}"
