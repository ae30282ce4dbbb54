"""Turns a verified run into a flow. It is given the run as the store holds it, with every secret masked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from jevelin.core.flows.model import VERSION, Flow, Move, Target
from jevelin.core.flows.parameters import field_behind, lifted_values
from jevelin.core.flows.path import direct_path
from jevelin.core.flows.template import is_distinctive, key_of, literal, mentions, templated
from jevelin.core.language.dates import as_date
from jevelin.core.language.words import key_set
from jevelin.core.pages.page import Control
from jevelin.core.runs.state import RunState
from jevelin.core.secrecy.secrets import PLACEHOLDER, placeholder
from jevelin.core.secrecy.values import is_secret_name
from jevelin.core.steps.actions import Operation
from jevelin.core.steps.trail import Effect, Step

# Typing the same text into one of these is not enough: it takes its own format.
_FORMATTED = frozenset({"date", "time", "datetime-local", "month", "week", "number", "range"})
_STEADY_WORDS = re.compile(r"[^\d<]*(?=\s|$)")
_NO_VALUES: Mapping[str, str] = {}


def record(state: RunState, known: Mapping[str, str] = _NO_VALUES, *, lift: bool = True) -> Flow:
    """`known` are parameters that the caller names. `lift` finds more in the goal's own words."""
    steps = direct_path(state.steps)
    typed = [s.action.value for s in steps if s.action.operation is Operation.TYPE and not s.action.text]
    hidden = [name for name in typed if name and all(value.name != name for value in state.values)]
    url = _without_secrets(state.start_url or (state.steps[0].place.url if state.steps else state.secret_origin))
    given = {key_of(value.name): value.file or value.text for value in state.values}
    parameters = given | dict(known)
    lifted = lifted_values(steps, state.goal, parameters) if lift else {}
    named = {name: text for name, text in parameters.items() if is_distinctive(text) or name in known} | lifted
    in_goal = {name: text for name, text in named.items() if mentions(state.goal, text)}
    recorder = _Recorder(steps, state.goal, parameters | lifted, in_goal)
    ends_with, ends_without = recorder.endings(state)
    return Flow(
        VERSION,
        templated(state.goal, in_goal),
        literal(url),
        secrets=list(dict.fromkeys([*hidden, *(name for name, _ in re.findall(PLACEHOLDER, f"{state.goal} {url}"))])),
        values=list(given),
        ends_with=ends_with,
        ends_without=ends_without,
        answers=[literal(f.evidence.partition(": ")[0]) for f in state.findings if f.answer and ": " in f.evidence],
        parameters=recorder.parameters,
        steps=[recorder.move(at) for at in range(len(steps))],
    )


def _without_secrets(url: str) -> str:
    def hide(found: re.Match[str]) -> str:
        is_secret = is_secret_name(found[1]) or key_of(found[1]) in ("key", "sig", "signature", "auth", "session")
        return f"{found[1]}={placeholder(found[1], in_address=True)}" if is_secret else found[0]

    return re.sub(r"(?<=[?&#])([\w.-]+)=(?!<secret:)[^&#]+", hide, re.sub(r"(?<=://)[^/?#]*@", "", url, count=1))


class _Recorder:
    def __init__(self, steps: Sequence[Step], goal: str, parameters: dict[str, str], in_goal: dict[str, str]) -> None:
        self._steps, self._goal, self.parameters = steps, goal, parameters
        entered = {key_of(step.action.value) for step in steps}
        self._unplaced = in_goal | {name: text for name, text in parameters.items() if name not in entered}
        """What a step that names no value may have taken its text from."""
        searched = {step.action.text for step in steps if step.searches}
        self._telling = in_goal | {n: t for n, t in parameters.items() if is_distinctive(t) or t in searched}
        """The values that the page may be showing where it has the same words."""

    def move(self, at: int) -> Move:
        step = self._steps[at]
        action, effect = step.action, step.effect
        opens = action.operation is Operation.OPEN
        text, derived = self._text(step)
        return Move(
            action.operation,
            literal(_without_secrets(action.text)) if opens else text,
            action.value,
            action.on,
            action.over,
            templated(action.reply, self._telling),
            only_for=sorted({*derived, *self._picked(at), *self._in_doubt(step)}),
            commits=step.commits,
            sends=bool(effect.requests),
            confirms=any(dialog.accepted and dialog.kind != "alert" for dialog in effect.dialogs),
            downloads=action.saves or bool(effect.downloads),
            tabs=effect.tabs,
            aside=step.aside and step.decider != "clearing",
            clears=step.decider == "clearing",
            target=self._target(action.target, step) if action.target and not opens else None,
            onto=self._target(action.onto, step) if action.onto else None,
        )

    def _text(self, step: Step) -> tuple[str, list[str]]:
        """The template of what was entered, and the parameters that went into it in another form."""
        action, name = step.action, key_of(step.action.value)
        sources = {name: self.parameters[name]} if name in self.parameters else self._unplaced
        if action.operation is Operation.OPEN:
            return "", [
                name for name, text in self.parameters.items() if text and key_set(text) <= key_set(action.text)
            ]
        if not step.is_entry:
            return templated(action.text, self._telling) if action.operation is Operation.SEEK else action.text, []
        if action.operation is Operation.CHECK:
            is_named = name in sources and sources[name].casefold() == step.label.casefold()
            return "", [name] if name in sources and not is_named else []
        if action.operation is Operation.UPLOAD and name in sources and "\n" not in action.text:
            return f"{{{name}}}", []
        same = [name for name, text in sources.items() if text.casefold() == action.text.casefold()]
        takes_format = as_date(action.text) or (action.target and action.target.kind in _FORMATTED - {"number"})
        if len(same) == 1:
            return f"{{{same[0]}}}", same if takes_format else []
        akin = [name for name, text in sources.items() if key_set(text) & key_set(action.text)]
        return literal(action.text), [name] if name in sources else akin

    def _picked(self, at: int) -> list[str]:
        """A calendar's clicks hold for one day, and a list's for one choice unless the option is the value itself."""
        steps = self._steps
        if (opener := field_behind(steps, at)) is None:
            return []
        if opener.is_entry:
            name = key_of(opener.action.value)
            sources = [n for n, text in self.parameters.items() if n == name or text == opener.action.text]
        else:
            within = [step for index, step in enumerate(steps) if field_behind(steps, index) is opener]
            shown = [text for step in within for text in (step.label, *step.effect.entered)]
            sources = [
                name
                for name, text in self.parameters.items()
                if as_date(text) or any(text and key_set(text) <= key_set(other) for other in shown)
            ]
        is_the_value = any(steps[at].label.casefold() == text.casefold() for text in self._telling.values())
        return [] if is_the_value and not as_date(steps[at].label) else sources

    def _in_doubt(self, step: Step) -> list[str]:
        """Parameters that had the same value, so that there is no telling which of them the control goes by."""
        target = step.action.target
        shown = [text for text in self._telling.values() if target and mentions(f"{target.name} | {target.row}", text)]
        doubled = {text.casefold() for text in shown if [t.casefold() for t in shown].count(text.casefold()) > 1}
        return [name for name, text in self._telling.items() if text.casefold() in doubled]

    def _target(self, control: Control, step: Step) -> Target:
        has_own_label = control.is_field and not control.is_toggle
        chosen = {name: text for name, text in self.parameters.items() if name == key_of(step.action.value)}
        heads_the_page = control.section in step.place.labels[:2]
        section = templated(control.section, self._telling)
        frame = urlsplit(control.frame)
        return Target(
            control.role,
            literal(control.name) if has_own_label else templated(control.name, self._telling | chosen),
            hint="" if control.name else literal(control.hint),
            kind="secret" if control.secret else control.kind * (control.kind in ("plain", "row", "multiline")),
            row=self._row(control, step),
            section="" if heads_the_page else section,
            group=literal(control.group),
            form=self._form(control, step),
            page=section if heads_the_page else "",
            landmark=control.landmark * (control.landmark != "main"),
            frame=literal(frame.path or control.frame),
            twins=step.place.twins,
        )

    def _row(self, control: Control, step: Step) -> str:
        """The cells that the goal or a value names, or else the first: the others change, as a price or a date does."""
        cells = [cell for cell in control.row.split(" | ") if cell and cell != control.name]
        searched = [earlier.action.text for earlier in self._steps[: self._steps.index(step)] if earlier.searches]
        entered = {s.action.text for s in self._steps if s.is_entry and s.number >= step.number} - {*searched}
        values = {name: text for name, text in self._telling.items() if text not in entered}
        named = [c for c in cells if mentions(self._goal, c) or any(mentions(c, text) for text in values.values())]
        named = [cell for cell in named if cell not in entered]
        needs_one = step.place.twins or (step.commits and not control.is_field and not control.submits)
        goes_by_its_name = control.role == "link" and not step.place.twins
        kept = [] if goes_by_its_name else named or cells[: bool(needs_one)]
        return " | ".join(templated(cell, values) for cell in kept)

    def _form(self, control: Control, step: Step) -> str:
        if control.form is None:
            return ""
        senders = (
            other.label
            for other in self._steps
            if other.place.document == step.place.document and (button := other.action.target)
            if button.form == control.form and button.submits
        )
        return templated(step.place.form or next(senders, "form"), self._telling)

    def endings(self, state: RunState) -> tuple[str, str]:
        """Words that the last step brought, up to a number, which would differ next time; or that it removed."""
        last = next((step for step in reversed(self._steps) if step.acted), None)
        effect = last.effect if last else Effect()
        quotes = [finding.evidence for finding in reversed(state.findings)]
        shown = [effect.success * (effect.success in effect.added)]
        shown += [f.evidence for f in state.findings[-1:] if f.answer] + [q for q in quotes if q in effect.added]
        shown += [line for line in effect.added if any(line in quote for quote in quotes) and len(line) > 3]
        for text in shown:
            steady = _STEADY_WORDS.match(templated(re.split(r" \| |…", text)[0], self._telling))
            if steady and steady[0].strip():
                return steady[0].strip(), ""
        rows = [step.action.target.row.split(" | ")[0] for step in self._steps if step.commits and step.action.target]
        gone = (row for row in rows if row and any(row in line for line in effect.removed))
        return "", templated(next((row for row in gone if not any(row in a for a in effect.added)), ""), self._telling)


def with_secret_names(flow: Flow, names: Mapping[str, str]) -> Flow:
    """The flow as it would be had its secrets been given under other names."""

    def rename(text: str) -> str:
        return re.sub(PLACEHOLDER, lambda found: placeholder(names.get(found[1], found[1]), bool(found[2])), text)

    steps = [replace(move, value=names.get(move.value, move.value), text=rename(move.text)) for move in flow.steps]
    return replace(flow, goal=rename(flow.goal), url=rename(flow.url), steps=steps)
