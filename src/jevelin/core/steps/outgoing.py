"""A request that a page is about to send, read as a person would want to see it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

from jevelin.core.secrecy.values import spaced

_PARSED_LENGTH = 200_000
_PART = re.compile(r'(?is)content-disposition:[^\r]*?; name="([^"]*)"(?:; filename="([^"]*)")?.*?\r\n\r\n(.*)\r\n')
_FORM = re.compile(r"[^\s=&]+=[^\s&]*(&[^\s&]*)*")
_PLUMBING = re.compile(
    r"(?i)csrf|xsrf|nonce|sectok|sesskey|authenticity|token$|timestamp|idempoten|view ?state|event ?validation"
    r"|(request|trace|correlation|mutation)\W?id$|^\W*(ts?|rand|rnd|utf8|jsonrpc)?$"
)
# What a page makes anew each time: a random id, or the present moment.
_FRESH = re.compile(r"(?i)\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[12]\d{12}\b|T\d\d:\d\d:\d\d\.(?!0+Z)\d+Z")

Field = tuple[str, str]


class Cause(StrEnum):
    INPUT = "input"
    LOAD = "load"
    AMBIENT = "ambient"
    """A poll or a clock."""


class Passage(StrEnum):
    PASS = "pass"
    RELEASE = "release"
    """It needed approval, and has it."""
    HOLD = "hold"


def _flattened(data: object, name: str = "") -> Iterator[Field]:
    if isinstance(data, dict):
        for key, item in data.items():
            if not (key == "id" and "jsonrpc" in data):  # It only numbers the call.
                yield from _flattened(item, f"{name}.{key}" if name else key)
    elif isinstance(data, list):
        for item in data:
            yield from _flattened(item, name)
    else:
        yield name or "body", data if isinstance(data, str) else json.dumps(data)


def _fields_in(body: str, content_type: str) -> list[Field]:
    if not body:
        return []
    if len(body) <= _PARSED_LENGTH and body.lstrip().startswith(("{", "[")):
        try:
            return list(_flattened(json.loads(body)))
        except (ValueError, RecursionError):
            pass
    if "multipart/" in content_type and (boundary := body.partition("\r\n")[0]):
        parts = filter(None, (_PART.match(part.lstrip()) for part in body.split(boundary)))
        return [(part[1], part[2] or part[3]) for part in parts]
    if len(body) <= _PARSED_LENGTH and ("urlencoded" in content_type or _FORM.fullmatch(body)):
        return parse_qsl(body, keep_blank_values=True)
    return [("body", body)]


@dataclass
class Outgoing:
    method: str
    url: str = field(repr=False)
    body: str = field(default="", repr=False)
    content_type: str = ""
    navigates: bool = False
    """Its answer would become the tab's page."""
    is_beacon: bool = False
    """The page waits for no answer."""

    @cached_property
    def all_fields(self) -> list[Field]:
        return parse_qsl(urlsplit(self.url).query, keep_blank_values=True) + _fields_in(self.body, self.content_type)

    @cached_property
    def fields(self) -> list[Field]:
        """Without the tokens and counters that differ each time the same thing is sent."""
        return [(name, text) for name, text in self.all_fields if not _PLUMBING.search(spaced(name).strip())]

    @property
    def destination(self) -> str:
        parts = urlsplit(self.url)
        return f"{self.method} {parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    @property
    def essence(self) -> list[object]:
        """Equal for two attempts to send the same thing."""
        return [self.destination, [(name, _FRESH.sub("", text)) for name, text in self.fields]]
