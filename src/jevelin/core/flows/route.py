"""A flow's steps with one replay's values filled in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from jevelin.core.flows.model import Flow, Move, Target
from jevelin.core.flows.template import fill, key_of, literal, names_in
from jevelin.core.steps.actions import AT_END, Operation

_TEXTS = ("name", "hint", "row", "section", "group", "form", "page", "frame")


def templates_of(move: Move) -> Iterator[str]:
    yield from (move.text, move.reply)
    yield from (getattr(target, name) for target in (move.target, move.onto) if target for name in _TEXTS)


def _aims(move: Move) -> Iterator[str]:
    """The templates that decide what it does, as opposed to where it is checked to be."""
    yield from (move.text, move.reply)
    yield from (text for target in (move.target, move.onto) if target for text in (target.name, target.row))


def _filled(target: Target | None, values: Mapping[str, str]) -> Target | None:
    return target and replace(target, **{name: fill(getattr(target, name), values) for name in _TEXTS})  # type: ignore[arg-type]


def _shape(text: str) -> str:
    return re.sub(r"\d", "0", text)


def route_for(flow: Flow, values: Mapping[str, str], url: str) -> list[Move]:
    """Empty if the goal has changed in a way that no step reflects: the steps would then do the old thing."""
    changed = {name for name, saved in flow.parameters.items() if values[name] != saved}
    followed = {name for move in flow.steps for text in _aims(move) for name in names_in(text)}
    followed |= {name for move in flow.steps for name in move.only_for} | {*names_in(flow.url)}
    if changed & {*names_in(flow.goal)} - followed:
        return []
    route = []
    for move in flow.steps:
        text = fill(move.text, values)
        is_blank = (move.text and not text) or values.get(key_of(move.value)) == ""
        if move.clears or (move.is_entry and is_blank):
            continue
        elsewhere = move.do is Operation.OPEN and literal(url) != flow.url and text not in flow.goal
        # A date that is spelled as the saved one was can be typed as that was.
        typed_alike = {name for name in names_in(move.text) if _shape(values[name]) == _shape(flow.parameters[name])}
        stale = bool(changed & {*move.only_for} - typed_alike) or elsewhere or move.over not in (None, AT_END)
        target, onto = _filled(move.target, values), _filled(move.onto, values)
        route.append(replace(move, text=text, reply=fill(move.reply, values), stale=stale, target=target, onto=onto))
    return route
