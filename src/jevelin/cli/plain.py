"""Reads the usual forms of `jevelin run` without the framework. Whatever is unusual or wrong is left to that."""

from typing import Any, NamedTuple

_SWITCHES = ("--yes", "--json", "--headed")
_SETTINGS = {"--cdp": str, "--profile": str, "--steps": int, "--timeout": float}
_ONCE = ("--url", "--extract", *_SETTINGS)
_REPEATED = ("--value", "--secret", "--allow")


class PlainRun(NamedTuple):
    order: dict[str, Any]
    settings: dict[str, Any]
    as_json: bool


def _is_plain(word: str) -> bool:
    """The framework may take the others for an option, a JSON list or no value."""
    return word[:1].isalnum() and word.strip().lower() not in ("none", "null")


def _sorted_out(words: list[str]) -> dict[str, list[str]] | None:
    """What follows each flag. The words that follow none come under the empty one."""
    given: dict[str, list[str]] = {}
    remaining = iter(words)
    for word in remaining:
        flag = word if word in (*_SWITCHES, *_ONCE, *_REPEATED) else ""
        text = "on" if flag in _SWITCHES else next(remaining, "") if flag else word
        if not _is_plain(text) or (flag in given and flag not in ("", *_REPEATED)):
            return None
        given.setdefault(flag, []).append(text)
    return given


def read_run(arguments: list[str]) -> PlainRun | None:
    if arguments[:1] != ["run"] or not (given := _sorted_out(arguments[1:])) or "" not in given:
        return None
    goal, *addresses = given[""] + given.get("--url", [])
    pairs = given.get("--value", [])
    values = dict(pair.split("=", 1) for pair in pairs if "=" in pair)
    if len(addresses) > 1 or len(values) < len(pairs):
        return None
    if not all(
        text.isascii() and text.isdigit() and len(text) < 10
        for text in given.get("--steps", []) + given.get("--timeout", [])
    ):
        return None
    settings: dict[str, Any] = {flag[2:]: kind(given[flag][0]) for flag, kind in _SETTINGS.items() if flag in given}
    settings |= {"headed": "--headed" in given or None, "allow": given.get("--allow")}
    order = {"goal": goal, "url": next(iter(addresses), None), "values": values, "secrets": given.get("--secret", [])}
    return PlainRun(
        order | {"approve": "--yes" in given, "extract": given.get("--extract", [None])[0]}, settings, "--json" in given
    )
