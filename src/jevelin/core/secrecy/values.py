"""The values that a user gives, and which of them are secret."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from jevelin.core.language.words import english, key_set, plain

SECRET_NAME = (
    r"pass(?:word|wd|phrase|code)?|pwd?|pin|secret|token|otp|totp|2fa|cv[vc]2?|api ?key|(?:credit|debit) ?card"
    r"|(?:card|cc) ?(?:number|num|no)|(?:verification|access|security|auth|authentication|one ?time|recovery) ?code"
)
_SECRET_NAME = re.compile(rf"\b(?:{SECRET_NAME})\d*\b|password|passwort|kennwort|token\b")
GOAL_LIMIT, VALUE_LIMIT, SECRET_LIMIT = 10_000, 100_000, 20_000
MOST_VALUES = 1000
# Stands, in a command that we suggest, where the user's own text must go.
BLANK = "…"
ACCOUNT_WORDS = key_set("username user signin account email userid")


@dataclass(frozen=True, slots=True)
class Value:
    name: str
    text: str = field(repr=False)
    secret: bool = False
    file: str = ""
    """The whole path, if the text names a file that exists."""


def is_secret_name(name: str) -> bool:
    return any(_SECRET_NAME.search(" ".join(words(spaced(name)))) for words in (plain, english))


def spaced(name: str) -> str:
    """`firstName` and `first_name` as separate words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)


def flag_name(label: str) -> str:
    """A label, which is the page's text, made safe to be part of a command line."""
    return "_".join(re.findall(r"[^\W_]+", label.lower())[:6]) or "value"


def account_name(values: Iterable[Value]) -> Value | None:
    """The value that names the account to sign in to. An e-mail address only does where nothing else is given."""
    named = [v for v in values if not v.secret and key_set(spaced(v.name)) - {"nam", "id", "address"} <= ACCOUNT_WORDS]
    named = [value for value in named if key_set(spaced(value.name)) & ACCOUNT_WORDS]
    return min(named, key=lambda value: "email" in key_set(value.name), default=None)


def credential_name(values: Sequence[Value]) -> Value | None:
    """The account's name where a secret comes with it. Without one, it is a value like any other."""
    return account_name(values) if any(value.secret for value in values) else None
