"""Shorthand for goals on django-oscar."""

from bench.apps.bookshop import data
from bench.checks import at
from bench.effects import Created, Wanted
from bench.goal import Check

DASHBOARD = "/dashboard/"


def login(user: str = "amara") -> dict[str, str]:
    return {"email": data.email(user), "password": data.USERS[user][0]}


def at_product(title: str) -> Check:
    return at(rf"/catalogue/[\w-]+_{[product[0] for product in data.PRODUCTS].index(title) + 1}/")


def in_basket(title: str, quantity: int = 1) -> Created:
    return Created("basket", {"product": title}, {"quantity": str(quantity)})


def ordered(lines: str, total: str, **fields: Wanted) -> Created:
    """An order for Amara at her saved address, unless `fields` say otherwise."""
    usual = {"customer": "amara", "recipient": "Amara Nwosu", "country": "GB", **data.ADDRESS}
    return Created(
        "order", {"lines": lines}, {**usual, "total": total, **fields}, {"number": bool, "status": "Pending"}
    )
