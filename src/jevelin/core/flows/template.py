"""Texts with `{name}` in them. A literal brace is doubled."""

import re
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import quote

from jevelin.core.language.dates import as_date
from jevelin.core.secrecy.values import spaced

_PART = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_ONE_NAME = re.compile(r"[\w@+$€£#-]+(?:[.,/:'][\w@+-]+)*%?")
_QUOTES = ('""', "“”", "«»", "``")
_DISTINCTIVE = re.compile(r"(?s)(?=.*[^\W\d])(?!(?i:yes|true|false|none|off|the|and)$).{3,}|.{4,}(?<=\d)")


def key_of(name: str) -> str:
    """`First name`, `firstName` and `FIRST_NAME` are one parameter."""
    return "_".join(re.findall(r"[^\W_]+", spaced(name).casefold())) or name.strip().strip("{}")


def literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def parts_of(template: str) -> Iterator[tuple[str, str]]:
    """Each run of plain text, with the parameter that follows it, if any."""
    at = 0
    for found in _PART.finditer(template):
        yield template[at : found.start()] + ("" if found[1] else found[0][0]), key_of(found[1]) if found[1] else ""
        at = found.end()
    yield template[at:], ""


def names_in(template: str) -> list[str]:
    return list(dict.fromkeys(name for _, name in parts_of(template) if name))


def fill(template: str, values: Mapping[str, str], spell: Callable[[str], str] = str) -> str:
    return "".join(text + (spell(values[name]) if name else "") for text, name in parts_of(template))


def fill_address(template: str, values: Mapping[str, str]) -> str:
    is_whole = _PART.fullmatch(template)
    return fill(template, values, str if is_whole else lambda text: quote(text, safe=""))


def fill_goal(template: str, values: Mapping[str, str]) -> str:
    """A value that could be read as more of the goal is quoted, so that it stays a value."""

    def spell(text: str) -> str:
        return text if _ONE_NAME.fullmatch(text) or as_date(text) else _quoted(text)

    def unquote(found: re.Match[str]) -> str:
        """Where the goal has its own marks, a value still gets a pair that it cannot close."""
        marks.add(key_of(found[2]))
        return f"{{{found[2]}}}"

    marks: set[str] = set()
    template = re.sub(r"""(["“'‘])\{([^{}]+)\}["”'’]""", unquote, template)
    return fill(template, {name: (_quoted if name in marks else spell)(text) for name, text in values.items()})


def _quoted(text: str) -> str:
    pair = next((pair for pair in _QUOTES if pair[1] not in text), "``")
    return pair[0] + text.replace(pair[1], "'") + pair[1]


def is_distinctive(text: str) -> bool:
    """Long enough that to meet it in other text is no accident."""
    return bool(_DISTINCTIVE.fullmatch(text))


def whole(text: str) -> str:
    """A pattern for the text, where it is not part of a longer word, number or address."""
    return rf"(?<![\w@])(?<!\w[.,/-]){re.escape(text)}(?![\w@]|[.,/-]\w)"


def mentions(text: str, part: str) -> bool:
    return bool(part) and bool(re.search(whole(part), text, re.IGNORECASE))


def templated(text: str, values: Mapping[str, str]) -> str:
    """The text with each of the values in it replaced by its name."""
    names = sorted((name for name in values if values[name]), key=lambda name: -len(values[name]))
    pattern = "|".join([*(f"({whole(values[name])})" for name in names), "[{}]"])

    def name_for(found: re.Match[str]) -> str:
        return f"{{{names[found.lastindex - 1]}}}" if found.lastindex else found[0] * 2

    return re.sub(pattern, name_for, text, flags=re.IGNORECASE)
