"""Sets one value in JSON with comments, and leaves every other character as it was."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

_TOKEN = re.compile(r'(?s)\s+|//[^\n]*|/\*.*?\*/|(?P<token>"(?:[^"\\]|\\.)*"|[{}\[\]:,]|[^\s{}\[\]:,"/]+|.)')
Token = re.Match[str]


@dataclass
class _Member:
    key: Token
    first: int
    last: int
    """The positions of its value's first and last tokens."""


def _tokens(text: str) -> list[Token]:
    return [found for found in _TOKEN.finditer(text) if found["token"]]


def loads(text: str) -> Any:
    """Comments and trailing commas become spaces, so that an error still names the right line."""
    tokens, plain = _tokens(text), list(re.sub(r"[^\n]", " ", text))
    texts = ["", *(token[0] for token in tokens), ""]
    for before, token, following in zip(texts, tokens, texts[2:], strict=False):
        if not (token[0] == "," and following in ("}", "]") and before not in ("{", "[")):
            plain[token.start() : token.end()] = token[0]
    return json.loads("".join(plain)) if tokens else {}


def _members(tokens: Sequence[Token], opening: int) -> tuple[dict[str, _Member], int]:
    """Those of the object that opens at a token, and the position of its closing brace."""
    members, at = {}, opening + 1
    while tokens[at][0] != "}":
        last, depth = at + 2, 0
        while depth := depth + (tokens[last][0] in ("{", "[")) - (tokens[last][0] in ("}", "]")):
            last += 1
        members[json.loads(tokens[at][0])] = _Member(tokens[at], at + 2, last)
        at = last + 1 + (tokens[last + 1][0] == ",")
    return members, at


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip())]


def with_value(text: str, path: Sequence[str], value: Any) -> str:
    """`text` is valid, and whatever it already has along `path` is an object or null."""
    text = text if _tokens(text) else f"{text}\n{{}}\n".lstrip()
    tokens, opening = _tokens(text), 0
    unit = found[1] if (found := re.search(r'(?m)^([ \t]+)"', text)) else "  "

    def written(keys: Sequence[str], indent: str) -> str:
        nested = value
        for key in reversed(keys):
            nested = {key: nested}
        return json.dumps(nested, indent=unit, ensure_ascii=False).replace("\n", f"\n{indent}")

    for depth, key in enumerate(path, 1):
        members, _ = _members(tokens, opening)
        if key not in members:
            # As the first member it needs no comma after any other, and so can never split one from its comment.
            brace = tokens[opening]
            outer = _indent_at(text, brace.start())
            at = brace.end() + len(re.match(r"([ \t]*//[^\n]*)?", text[brace.end() :])[0])  # type: ignore[index]
            ending = "," if members else "" if "\n" in text[at : tokens[opening + 1].start()] else f"\n{outer}"
            return (
                f"{text[:at]}\n{outer}{unit}{json.dumps(key)}: {written(path[depth:], outer + unit)}{ending}{text[at:]}"
            )
        member = members[key]
        if depth == len(path) or tokens[member.first][0] != "{":
            replacement = written(path[depth:], _indent_at(text, member.key.start()))
            return text[: tokens[member.first].start()] + replacement + text[tokens[member.last].end() :]
        opening = member.first
    raise ValueError("the path is empty")
