"""The step commands. Each only names a tool and its arguments; the resident browser carries it out."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from jevelin.cli.calls import Call
from jevelin.cli.run import Flag, LogLevel
from jevelin.cli.values import Pairs, parse_values
from jevelin.relay import default_session

Names = Annotated[list[str] | None, Parameter(negative="", json_list=False)]
Text = Annotated[str, Parameter(allow_leading_hyphen=True)]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Step:
    session: str | None = None
    """Which browser to use (default: JEVELIN_SESSION, or else `default`)."""
    json: Flag = False
    """Print the reply as one JSON object."""

    def call(self, tool: str, **arguments: Any) -> Call:
        return Call(tool, arguments, self.session or default_session(), self.json)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Action(Step):
    yes: Flag = False
    """Approve it if it sends, buys, saves or deletes, and accept its confirm dialog."""

    def on(self, action: str, **arguments: Any) -> Call:
        return self.call("interact", action=action, approve=self.yes, **arguments)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Start(Step):
    headed: Flag = False
    """Show the browser's window. This and the next flags hold until the session is closed."""
    profile: str | None = None
    """Keep logins in the profile of this name."""
    cdp: str | None = None
    """Attach to a running browser, as in http://127.0.0.1:9222, or to your own with `chrome`."""
    allow: Names = None
    """Visit only the host that was opened and this one. Repeat it for more."""
    log_level: LogLevel = None
    """What to write to the session's log, in the home folder (default: warning)."""

    def call(self, tool: str, **arguments: Any) -> Call:
        call = super().call(tool, **arguments)
        call.settings = {name: value for name, value in vars(self).items() if name not in ("session", "json")}
        return call


_STEP, _ACTION, _START = Step(), Action(), Start()


def open(url: str, /, *, step: Start = _START) -> Call:
    """Go to an address in the resident browser, which starts if need be, and print the page."""
    return step.call("open", url=url)


def observe(*, query: str = "", changes: Flag = False, offset: int | None = None, step: Start = _START) -> Call:
    """Print the page's text, and its controls with their refs.

    Parameters
    ----------
    query
        Only what bears on these words, best first.
    changes
        Only what has changed since the last command.
    offset
        Read on from this row.
    """
    return step.call("observe", query=query, changes=changes, offset=offset)


def act(
    instruction: str = "", /, *, value: Pairs = None, secret: Names = None, resume: str = "", step: Action = _ACTION
) -> Call:
    """Carry out one instruction in words on the open page.

    Parameters
    ----------
    value
        NAME=VALUE that may be typed. Repeat it for more.
    secret
        NAME of an environment variable that holds a secret value.
    resume
        Carry on with the paused instruction of this id.
    """
    values = parse_values(value or [])
    call = step.call("act", instruction=instruction, values=values, secrets=secret, resume=resume, approve=step.yes)
    call.secrets = secret or []
    return call


def click(ref: str, /, *, double: Flag = False, right: Flag = False, step: Action = _ACTION) -> Call:
    """Click a control, and print what changed."""
    return step.on("right_click" if right else "double_click" if double else "click", ref=ref)


def type(
    ref: str,
    text: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    /,
    *,
    secret: str = "",
    submit: Flag = False,
    step: Action = _ACTION,
) -> Call:
    """Replace a field's text.

    Parameters
    ----------
    secret
        NAME of an environment variable to type in place of the text.
    submit
        Press Enter afterwards.
    """
    call = step.on("type", ref=ref, text=text, secret=secret, submit=submit)
    call.secrets = [secret] * bool(secret)
    return call


def fill(*fields: str, step: Action = _ACTION) -> Call:
    """Fill a form, given as REF=VALUE for each field. A box takes true or false. Nothing is sent."""
    return step.on("fill", fields=parse_values(list(fields), "REF=VALUE"))


def select(ref: str, option: Text, /, *, step: Action = _ACTION) -> Call:
    """Choose an option in a list."""
    return step.on("select", ref=ref, text=option)


def check(ref: str, /, *, off: Flag = False, step: Action = _ACTION) -> Call:
    """Tick a box, or with --off untick it."""
    return step.on("uncheck" if off else "check", ref=ref)


def press(keys: str, ref: str = "", /, *, step: Action = _ACTION) -> Call:
    """Press a key, such as Enter or Control+K, in a control or wherever the focus is."""
    return step.on("press", ref=ref, text=keys)


def scroll(where: str = "down", ref: str = "", /, *, step: Action = _ACTION) -> Call:
    """Scroll the page, or the pane around a ref: up, down, top, bottom, or until some words are drawn."""
    return step.on("scroll", ref=ref, text=where)


def hover(ref: str, /, *, step: Action = _ACTION) -> Call:
    """Move the pointer onto a control."""
    return step.on("hover", ref=ref)


def drag(ref: str, onto: str, /, *, step: Action = _ACTION) -> Call:
    """Drag one control or line onto another."""
    return step.on("drag", ref=ref, onto=onto)


def upload(ref: str, /, *files: Path, step: Action = _ACTION) -> Call:
    """Give files to a file input, or to the control that opens a file chooser."""
    return step.on("upload", ref=ref, files=[str(file.expanduser().absolute()) for file in files])


def back(*, step: Action = _ACTION) -> Call:
    """Go to the previous page."""
    return step.on("back")


def wait(text: str = "", /, *, step: Action = _ACTION) -> Call:
    """Wait until the page shows some text or, with none, until it changes."""
    return step.on("wait", text=text)


def dialog(answer: Literal["accept", "dismiss"], text: str | None = None, /, *, step: Action = _ACTION) -> Call:
    """Answer the open dialog. A prompt takes a text."""
    return step.on("dialog", accept=answer == "accept", text=text if answer == "accept" else None)


def tabs(*, new: str = "", switch: str = "", close: str = "", step: Step = _STEP) -> Call:
    """List the tabs, after opening an address in a new one, or switching to or closing one by its id."""
    return step.call("tabs", new=new, switch=switch, close=close)


def screenshot(file: Path | None = None, /, *, full_page: Flag = False, step: Step = _STEP) -> Call:
    """Save a picture of the window as PNG or JPEG, and print its path."""
    is_jpeg = file is not None and file.suffix.lower() in (".jpg", ".jpeg")
    call = step.call("screenshot", full_page=full_page, format="jpeg" if is_jpeg else "png")
    call.out = file
    return call


def logs(
    kind: Literal["console", "network"] = "console",
    /,
    *,
    errors: Flag = False,
    query: str = "",
    offset: int = 0,
    step: Step = _STEP,
) -> Call:
    """Print console messages or network requests, newest first.

    Parameters
    ----------
    errors
        Only failures and warnings.
    query
        Only those with these words.
    offset
        Read on from this entry.
    """
    return step.call("logs", kind=kind, errors=errors, query=query, offset=offset)


def status(*, step: Step = _STEP) -> Call:
    """Say which sessions are open, and what this one has spent on remote models."""
    return step.call("status")


def close(*, step: Step = _STEP) -> Call:
    """Close the session's browser."""
    return step.call("close")
