"""Arguments of the form NAME=VALUE."""

from typing import Annotated

from cyclopts import Parameter

Pairs = Annotated[
    list[str] | None, Parameter(name=["--value", "--text"], negative="", allow_leading_hyphen=True, json_list=False)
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
