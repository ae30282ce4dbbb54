"""Keeps secrets out of everything that leaves a run.

The loop works on real text. Whatever goes out (events, results, the store) passes through a `Mask`, which swaps each
secret for a placeholder that names it. A resumed run swaps them back from the secrets that it is given afresh.
"""

import dataclasses
import html
import json
import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import cache
from html.entities import codepoint2name
from typing import Any, TypeVar, cast
from urllib.parse import quote, quote_plus

from jevelin.core.language import lexicon
from jevelin.core.language.words import is_foreign, key_set, keys, senses
from jevelin.core.secrecy.foreign_secrets import LIFTED, foreign_secrets
from jevelin.core.secrecy.values import SECRET_NAME, Value, flag_name

T = TypeVar("T")

PLACEHOLDER = r"<secret:([^<>%]+)(%?)>"
# A shorter secret is masked only as a whole word, or it would be cut out of ordinary ones.
_DISTINCTIVE_LENGTH = 6
_GROUPED_DIGITS = 8
_TELLING_BEGINNING = 4
_USUAL_SPELLINGS: tuple[Callable[[str], str], ...] = (
    str,
    quote,
    quote_plus,
    lambda text: quote(text, safe=""),
    html.escape,
    lambda text: json.dumps(text)[1:-1],
)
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
    if (
        parts.get("link") == " "
        and is_foreign(found.string)
        and text.isalpha()
        and senses(text) & key_set("is to as of and by for")
    ):
        return False  # "el pin es …" has been read as Spanish.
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

    def keep(base: str, text: str) -> str:
        name = base
        while name in names:
            name = f"{base} {len(names) + 1}"
        names.add(name)
        is_quoted = text[0] in "\"“'`«" and text[-1] in "\"”'`»"
        text = text[1:-1].strip() if is_quoted and text[0] == "«" else text[1:-1] if is_quoted else text
        lifted.append(Value(name, text, secret=True))
        return placeholder(name)

    def lift(found: re.Match[str]) -> str:
        is_lifted = any(old.start() < found.start() < old.end() for old in re.finditer(PLACEHOLDER, found.string))
        if is_lifted or not _is_a_secret(found):
            return found[0]
        name = found.groupdict().get("name", "old password" if found.re is _OLD_ONE else "password").lower()
        return found.string[found.start() : found.start("text")] + keep(name, found["text"])

    moved = 0
    for name, start, end in foreign_secrets(re.sub(PLACEHOLDER, lambda old: LIFTED * len(old[0]), goal)):
        stand_in = keep(name, goal[start + moved : end + moved])
        goal = goal[: start + moved] + stand_in + goal[end + moved :]
        moved += len(stand_in) - (end - start)
    for pattern in (_AFTER_ITS_NAME, _OLD_ONE, _AFTER_THE_ACCOUNT):
        goal = pattern.sub(lift, goal)
    return goal, lifted


@cache
def _changeable(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if not field.metadata.get("ours")]


def _map_text(data: Any, change: Callable[[str], str]) -> Any:
    if isinstance(data, str):
        return data if isinstance(data, Enum) else change(data)
    if isinstance(data, list | tuple):
        return type(data)(_map_text(item, change) for item in data)
    if isinstance(data, dict):
        # A table of texts has the page's words for keys; a record of mixed fields has ours.
        is_table = all(isinstance(item, str) for item in data.values())
        return {change(key) if is_table else key: _map_text(item, change) for key, item in data.items()}
    if dataclasses.is_dataclass(data) and not isinstance(data, type):
        held = ((name, getattr(data, name)) for name in _changeable(type(data)))
        # Most fields of a page's thousands of controls are empty, and next to none holds a secret.
        changed = {name: new for name, old in held if old and (new := _map_text(old, change)) is not old}
        return dataclasses.replace(data, **changed) if changed else data
    return data


# Marks a field whose text is ours alone, such as an id, and must survive masking.
OURS = {"ours": True}


def _spellings(character: str) -> str:
    """A pattern for one character as a page, an address or a script may write it."""
    code = ord(character)
    coded = ["".join(f"%(?:25)?{byte:02X}" for byte in character.encode(errors="replace"))]
    forms = [json.dumps(character)[1:-1], character]
    if not (character.isascii() and character.isalnum()):
        name = codepoint2name.get(code, "apos" if character == "'" else None)
        coded += [f"&(?:amp;)?(?:{'|'.join(filter(None, [f'#0*{code}', f'#x0*{code:x}', name]))});"]
        coded += [re.escape(json.dumps(character)[1:-1] if code > 0xFFFF else f"\\u{code:04x}")]
        coded += [f"(?:%|\\\\x){code:02X}"] * (code < 0x100)  # As a page in Latin-1 sends it, or a script spells it.
        forms += [f"\\{character}"] * (character in "/'")
    space = [r"\+", r"\s"] if character.isspace() else []
    return f"(?:(?i:{'|'.join(coded)})|{'|'.join([*map(re.escape, dict.fromkeys(forms)), *space])})"


def _pattern_of(secret: str) -> str:
    digits = re.sub("[ -]", "", secret)
    if digits.isdecimal() and len(digits) >= _GROUPED_DIGITS:  # Sites space a long number in their own way.
        return "(?:[ +-]|%20)?".join(map(_spellings, digits))
    forms = dict.fromkeys([secret, " ".join(secret.split()) or secret])
    pattern = "|".join("".join(map(_spellings, form)) for form in forms)
    if len(secret) < _DISTINCTIVE_LENGTH:
        return rf"(?:(?<![^\W_])|(?<=%[0-9A-F]{{2}}))(?:{pattern})(?![^\W_])"
    return pattern if secret.isalpha() else f"(?i:{pattern})"


def _where_it_begins(secret: str, text: str) -> int:
    """Where the text ends in the secret's first part, or -1."""
    beginning = secret[:_TELLING_BEGINNING]
    start = text.find(beginning, max(len(text) - len(secret), 0)) if len(secret) >= _TELLING_BEGINNING else -1
    while start >= 0 and not secret.startswith(text[start:]):
        start = text.find(beginning, start + 1)
    return start


class Mask:
    def __init__(self, values: Iterable[Value]) -> None:
        self._values = values = list(values)
        self._secrets = {flag_name(value.name): value.text for value in values if value.secret and value.text}
        # Masking a secret that is also given as a plain value (admin, admin) would only give it away.
        public = {value.text for value in values if not value.secret}
        hidden = [value for value in values if value.secret and value.text and value.text not in public]
        self._hidden = sorted(hidden, key=lambda value: -len(value.text))
        patterns = [f"(?P<s{index}>{_pattern_of(value.text)})" for index, value in enumerate(self._hidden)]
        self._pattern = re.compile("|".join([PLACEHOLDER, *patterns]))

    def also(self, values: Sequence[Value]) -> "Mask":
        """One that hides these plain values too."""
        others = [value for value in self._values if value not in values]
        return Mask([*others, *(Value(v.name, v.text, secret=True) for v in values)]) if values else self

    def hide(self, data: T) -> T:
        """Text, or data that holds text, with every secret replaced. What is given is left as it is."""
        return cast(T, _map_text(data, self._hide)) if self._hidden else data

    def reveal(self, data: T) -> T:
        def secret(found: re.Match[str]) -> str:
            text = self._secrets.get(flag_name(found[1]))
            return found[0] if text is None else quote(text, safe="") if found[2] else text

        return cast(T, _map_text(data, lambda text: re.sub(PLACEHOLDER, secret, text)))

    def _hide(self, text: str) -> str:
        *cut, rest = self._pattern.sub(self._placeholder_for, text).split("…")
        return "…".join([*map(self._hide_beginning, cut), rest])

    def _placeholder_for(self, found: re.Match[str]) -> str:
        if found.lastgroup is None:
            return found[0]
        secret = self._hidden[int(found.lastgroup[1:])]
        return placeholder(secret.name, in_address=found[0] != secret.text and bool(re.search("[%+]", found[0])))

    def _hide_beginning(self, text: str) -> str:
        """Shortening a text can cut through a secret, and leave its first part at the end."""
        starts = [
            (start, secret.name)
            for secret in self._hidden
            for spell in _USUAL_SPELLINGS
            if (start := _where_it_begins(spell(secret.text), text)) >= 0
        ]
        return text[: min(starts)[0]] + placeholder(min(starts)[1]) if starts else text
