"""The step commands. Each only names a tool and its arguments; the resident browser carries it out."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from jevelin.cli.calls import Call
from jevelin.cli.options import Allow, Cdp, Flag, Headed, Json, LogLevel, Profile, Secrets, Values, parse_values
from jevelin.relay import default_session

Ref = Annotated[str, Parameter(help="A ref from the latest reply, as in d2e4.", show_default=False)]
Text = Annotated[str, Parameter(allow_leading_hyphen=True)]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Step:
    session: str | None = None
    """Which browser to use (default: JEVELIN_SESSION, or else `default`)."""
    json: Json = False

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
    """These hold from a session's first command until it is closed."""

    headed: Headed = False
    profile: Profile = None
    cdp: Cdp = None
    allow: Allow = None
    log_level: LogLevel = None

    def call(self, tool: str, **arguments: Any) -> Call:
        call = super().call(tool, **arguments)
        call.settings = {name: value for name, value in vars(self).items() if name not in ("session", "json")}
        return call


_STEP, _ACTION, _START = Step(), Action(), Start()


def open(url: str, /, *, step: Start = _START) -> Call:
    """Go to an address in the resident browser, which starts if need be, and print the page.

    Parameters
    ----------
    url
        The page to open.
    """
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
    instruction: str = "", /, *, value: Values = None, secret: Secrets = None, resume: str = "", step: Action = _ACTION
) -> Call:
    """Carry out one instruction in words on the open page.

    Parameters
    ----------
    instruction
        What to do, as in "open Billing".
    resume
        Carry on with the paused instruction of this id.
    """
    values = parse_values(value or [])
    call = step.call("act", instruction=instruction, values=values, secrets=secret, resume=resume, approve=step.yes)
    call.secrets = secret or []
    return call


def click(ref: Ref, /, *, double: Flag = False, right: Flag = False, step: Action = _ACTION) -> Call:
    """Click a control, and print what changed.

    Parameters
    ----------
    double
        Click twice.
    right
        Use the right button.
    """
    return step.on("right_click" if right else "double_click" if double else "click", ref=ref)


def type(
    ref: Ref,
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
    text
        An empty one clears the field.
    secret
        NAME of an environment variable to type in place of the text.
    submit
        Press Enter afterwards.
    """
    call = step.on("type", ref=ref, text=text, secret=secret, submit=submit)
    call.secrets = [secret] * bool(secret)
    return call


def fill(*fields: str, step: Action = _ACTION) -> Call:
    """Fill several fields of a form. Nothing is sent.

    Parameters
    ----------
    fields
        REF=VALUE for each field. A box takes true or false.
    """
    return step.on("fill", fields=parse_values(list(fields), "REF=VALUE"))


def select(ref: Ref, option: Text, /, *, step: Action = _ACTION) -> Call:
    """Choose an option in a list.

    Parameters
    ----------
    option
        Its text.
    """
    return step.on("select", ref=ref, text=option)


def check(ref: Ref, /, *, off: Flag = False, step: Action = _ACTION) -> Call:
    """Tick a box.

    Parameters
    ----------
    off
        Untick it.
    """
    return step.on("uncheck" if off else "check", ref=ref)


def press(keys: str, ref: Ref = "", /, *, step: Action = _ACTION) -> Call:
    """Press a key, in a control or wherever the focus is.

    Parameters
    ----------
    keys
        As in Enter or Control+K.
    """
    return step.on("press", ref=ref, text=keys)


def scroll(where: str = "down", ref: Ref = "", /, *, step: Action = _ACTION) -> Call:
    """Scroll the page, or the pane around a ref.

    Parameters
    ----------
    where
        up, down, top, bottom, or words to scroll until.
    """
    return step.on("scroll", ref=ref, text=where)


def hover(ref: Ref, /, *, step: Action = _ACTION) -> Call:
    """Move the pointer onto a control."""
    return step.on("hover", ref=ref)


def drag(ref: Ref, onto: Ref, /, *, step: Action = _ACTION) -> Call:
    """Drag one control or line onto another."""
    return step.on("drag", ref=ref, onto=onto)


def upload(ref: Ref, /, *files: Path, step: Action = _ACTION) -> Call:
    """Give files to a file input, or to the control that opens a file chooser.

    Parameters
    ----------
    files
        Their paths.
    """
    return step.on("upload", ref=ref, files=[str(file.expanduser().absolute()) for file in files])


def back(*, step: Action = _ACTION) -> Call:
    """Go to the previous page."""
    return step.on("back")


def wait(text: str = "", /, *, step: Action = _ACTION) -> Call:
    """Wait until the page shows some text.

    Parameters
    ----------
    text
        With none, it waits for the page's next change.
    """
    return step.on("wait", text=text)


def dialog(answer: Literal["accept", "dismiss"], text: str | None = None, /, *, step: Action = _ACTION) -> Call:
    """Answer the open dialog.

    Parameters
    ----------
    answer
        Yes or no.
    text
        The reply to a prompt.
    """
    return step.on("dialog", accept=answer == "accept", text=text if answer == "accept" else None)


def tabs(*, new: str = "", switch: str = "", close: str = "", step: Step = _STEP) -> Call:
    """List the tabs, after opening, switching to or closing one.

    Parameters
    ----------
    new
        Open this address in a new tab.
    switch
        Go to the tab of this id.
    close
        Close the tab of this id.
    """
    return step.call("tabs", new=new, switch=switch, close=close)


def screenshot(file: Path | None = None, /, *, full_page: Flag = False, step: Step = _STEP) -> Call:
    """Save a picture of the window, and print its path.

    Parameters
    ----------
    file
        A .png or .jpg file (default: one in the home folder).
    full_page
        The whole page, up to 8,000 pixels down.
    """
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
    kind
        Which of the two.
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
