"""The options that several commands share, each with its help."""

from typing import Annotated, Literal

from cyclopts import Parameter, validators

Flag = Annotated[bool, Parameter(negative="", show_default=False)]
Texts = Annotated[list[str] | None, Parameter(negative="", json_list=False)]
Port = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]
Deciders = Literal["auto", "embedded", "jev"] | None
Pairs = Annotated[Texts, Parameter(name=["--value", "--text"], allow_leading_hyphen=True)]

Values = Annotated[Pairs, Parameter(help="NAME=VALUE that may be typed. Repeat it for more.")]
Secrets = Annotated[Texts, Parameter(help="NAME of an environment variable that holds a secret. Repeat it for more.")]
Yes = Annotated[Flag, Parameter(help="Approve the commitments that the goal asks for.")]
Json = Annotated[Flag, Parameter(help="Print JSON, and nothing else.")]
Cdp = Annotated[
    str | None,
    Parameter(help="Attach to a running browser, as in http://127.0.0.1:9222, or to your own with `chrome`."),
]
Headed = Annotated[Flag, Parameter(help="Show the browser's window.")]
Profile = Annotated[str | None, Parameter(help="Keep logins in the profile of this name.")]
Decider = Annotated[Deciders, Parameter(help="Who picks the actions (default: auto).")]
Steps = Annotated[int | None, Parameter(help="The most actions in a run (default: 50).")]
Timeout = Annotated[float | None, Parameter(help="The most seconds in a run (default: 60).")]
Allow = Annotated[Texts, Parameter(help="Visit only the start page's host and this one. Repeat it for more.")]
LogLevel = Annotated[
    Literal["debug", "info", "warning", "error"] | None, Parameter(help="How much to log (default: warning).")
]


def parse_values(pairs: list[str], form: str = "--value NAME=VALUE") -> dict[str, str]:
    from jevelin.api import UsageError

    values: dict[str, str] = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals or not name.strip():
            raise UsageError("A value has no name.", f"Give it as {form}.")
        if values.setdefault(name, text) != text:
            raise UsageError(f'The value "{name}" was given twice.', "Give each name once.")
    return values
