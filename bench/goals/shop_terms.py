"""Shorthand for goals on the Django admin."""

import hashlib
from collections.abc import Iterable

from bench.apps.shop import data
from bench.checks import at
from bench.effects import Created, Wanted
from bench.goal import Check

_DEFAULTS: dict[str, dict[str, Wanted]] = {
    "supplier": {"preferred": "0"},
    "product": {"stock": "0", "published": "1"},
    "customer": {"tier": "standard", "newsletter": "0"},
    "order": {"quantity": "1", "status": "pending", "gift_wrap": "0"},
    "user": {"is_active": "1", "is_staff": "0", "is_superuser": "0", "date_joined": bool},
}


def login(user: str = "morgan") -> dict[str, str]:
    return {"username": user, "password": data.USERS[user][0]}


def at_list(model: str, **query: str) -> Check:
    # Sorting and counts do not change which rows are listed.
    return at(f"/admin/{model}/", query, ignore=("o", "_facets", "all"))


def at_record(model: str, rows: Iterable[str], name: str, view: str = "change") -> Check:
    return at(f"/admin/{model}/{data.pk(rows, name)}/{view}/", ignore=("_changelist_filters",))


def created(table: str, where: dict[str, Wanted], **fields: Wanted) -> Created:
    return Created(table, where, fields, _DEFAULTS.get(table, {}))


def password(plain: str) -> Wanted:
    def matches(stored: str) -> bool:
        salt, _, digest = stored.removeprefix("md5$").partition("$")
        return digest == hashlib.md5((salt + plain).encode(), usedforsecurity=False).hexdigest()

    return matches
