"""Keeps secrets out of everything that leaves a run.

The loop works on real text. Whatever goes out (events, results, the store) passes through a `Mask`, which swaps each
secret for a placeholder that names it. A resumed run swaps them back from the secrets that it is given afresh.
"""

import dataclasses
import html
import json
import re
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, TypeVar, cast
from urllib.parse import quote, quote_plus

from jevelin.core import lexicon
from jevelin.core.values import SECRET_NAME, Value
from jevelin.core.words import keys

T = TypeVar("T")

PLACEHOLDER = r"<secret:([^<>%]+)(%?)>"
# A shorter secret is masked only as a whole word, or it would be cut out of ordinary ones.
_DISTINCTIVE_LENGTH = 6
_WRITTEN = r"""(?P<text>"[^"]+"|“[^”]+”|'[^']+'|`[^`]+`|\d[\d -]{10,}\d|\S+?(?=[.,;)]?(?:\s|$)))"""
_AFTER_ITS_NAME = re.compile(
    rf"(?i)(?P<lead>(?:\b(?:with|using|and|use|enter|type)|[,(/])\s*(?:the |my |a )?(?:\w+ )?)?"
    rf"\b(?P<name>(?:(?:new|old|current) )?(?:{SECRET_NAME}))\b"
    rf"(?P<link>(?: (?:for|of)(?: \S+){{1,3}}?| from \S+)? (?:is|to|as) | ?[=:] ?| ){_WRITTEN}"
)
_AFTER_THE_ACCOUNT = re.compile(
    rf"(?i)\b(?:sign|log) ?-?(?:in|on) (?:as|with|using) (?P<account>[^\s/]+)(?P<link> ?/ ?| with | and ){_WRITTEN}"
)
_OLD_ONE = re.compile(rf"(?i)\bpass(?:word|phrase|code) from {_WRITTEN}")


def placeholder(name: str, in_address: bool = False) -> str:
    return f"<secret:{re.sub('[<>%]', '', name)}{'%' * in_address}>"


def _is_a_secret(found: re.Match[str]) -> bool:
    text, parts = found["text"], found.groupdict()
    ordinary = text.lower() in lexicon.GLUE or re.fullmatch(f"(?i){SECRET_NAME}", text)
    if text.startswith("<secret:") or (ordinary and parts.get("link", " ").strip() in ("", "with", "and")):
        return False
    if not re.fullmatch(r"[A-Za-z]+\??", text):
        return True
    if text.endswith("?") or text.lower() in lexicon.GLUE:
        return False
    introduced = parts.get("lead") or parts.get("link") != " "
    return bool(introduced) and not (
        parts.get("link") in (" ", " and ") and keys(text)[0] in lexicon.VERBS | lexicon.FILLER
    )


def lift_secrets(goal: str, taken: Iterable[str]) -> tuple[str, list[Value]]:
    """Moves the secrets that a goal spells out into values, leaving placeholders."""
    names, lifted = set(taken), []

    def lift(found: re.Match[str]) -> str:
        if not _is_a_secret(found):
            return found[0]
        name = base = found.groupdict().get("name", "old password" if found.re is _OLD_ONE else "password").lower()
        while name in names:
            name = f"{base} {len(names) + 1}"
        names.add(name)
        text = found["text"]
        lifted.append(Value(name, text[1:-1] if text[0] in "\"“'`" and text[-1] in "\"”'`" else text, secret=True))
        return found.string[found.start() : found.start("text")] + placeholder(name)

    for pattern in (_AFTER_ITS_NAME, _OLD_ONE, _AFTER_THE_ACCOUNT):
        goal = pattern.sub(lift, goal)
    return goal, lifted


def _map_text(data: Any, change: Callable[[str], str]) -> Any:
    if isinstance(data, str):
        return data if isinstance(data, Enum) else change(data)
    if isinstance(data, list | tuple):
        return type(data)(_map_text(item, change) for item in data)
    if isinstance(data, dict):
        return {key: _map_text(item, change) for key, item in data.items()}
    if dataclasses.is_dataclass(data) and not isinstance(data, type):
        changeable = (f.name for f in dataclasses.fields(data) if not f.metadata.get("ours"))
        return dataclasses.replace(data, **{name: _map_text(getattr(data, name), change) for name in changeable})
    return data


# Marks a field whose text is ours alone, such as an id, and must survive masking.
OURS = {"ours": True}


class Mask:
    def __init__(self, values: Iterable[Value]) -> None:
        values = list(values)
        # Masking a secret that is also given as a plain value (admin, admin) would only give it away.
        public = {value.text for value in values if not value.secret}
        self._secrets = {value.name: value.text for value in values if value.secret and value.text}
        self._forms: dict[str, str] = {}
        for name, text in self._secrets.items():
            if text in public:
                continue
            for form in (quote(text), quote(text, safe=""), quote_plus(text), quote(text, safe="!'()*")):
                self._forms[form] = placeholder(name, in_address=True)
            for form in (html.escape(text), json.dumps(text)[1:-1], " ".join(text.split()) or text, text):
                self._forms[form] = placeholder(name)
        patterns = [
            re.escape(form) if len(form) >= _DISTINCTIVE_LENGTH else rf"(?<![^\W_]){re.escape(form)}(?![^\W_])"
            for form in sorted(self._forms, key=len, reverse=True)
        ]
        self._pattern = re.compile("|".join([PLACEHOLDER, *patterns]))

    def hide(self, data: T) -> T:
        """A copy of text, or of data that holds text, with every secret replaced."""
        if not self._forms:
            return data
        return cast(T, _map_text(data, lambda text: self._pattern.sub(lambda m: self._forms.get(m[0], m[0]), text)))

    def reveal(self, data: T) -> T:
        def secret(found: re.Match[str]) -> str:
            text = self._secrets.get(found[1])
            return found[0] if text is None else quote(text, safe="") if found[2] else text

        return cast(T, _map_text(data, lambda text: re.sub(PLACEHOLDER, secret, text)))
