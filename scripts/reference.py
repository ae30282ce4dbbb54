"""Writes docs/cli.md and docs/tools.md from the code. Run it with: uv run python -m scripts.reference"""

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cyclopts import App, Argument

from jevelin.api.tools import TOOLS, Tool
from jevelin.cli.commands import app
from jevelin.cli.index import GROUPS

DOCS = Path(__file__).resolve().parent.parent / "docs"
_NOTE = "<!-- Written by scripts/reference.py. Edit the code, not this page. -->"
_HINTS = ("read_only", "destructive", "idempotent", "open_world")


def _table(header: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = [header, ("---",) * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _option(argument: Argument) -> tuple[str, str]:
    default, choices = argument.field_info.default, argument.get_choices()
    meaning = " ".join((argument.parameter.help or "").split())
    if not meaning:
        raise ValueError(f"{argument.name} has no help")
    meaning += f" One of {', '.join(f'`{choice}`' for choice in choices)}." if choices else ""
    meaning += f" Default: `{default}`." if default and isinstance(default, str | int) else ""
    return ", ".join(f"`{name}`" for name in argument.names), meaning


def _command(words: str, command: App) -> Iterator[str]:
    if not command.default_command:
        for name in (name for name in command if not name.startswith("-")):
            yield from _command(f"{words} {name}", command[name])
        return
    arguments = [one for one in command.assemble_argument_collection(parse_docstring=True) if one.show]
    needed = [one.name if one.required else f"[{one.name}]" for one in arguments if one.required or one.name[0] != "-"]
    yield f"### `{' '.join([words, *needed])}`"
    yield (inspect.getdoc(command.default_command) or "").partition("\n\nParameters\n")[0]
    if arguments:
        yield _table(("Argument", "Meaning"), list(map(_option, arguments)))


def _commands() -> Iterator[str]:
    yield from ("# Command reference", _NOTE, "`jevelin COMMAND --help` prints the same, and `--version` the version.")
    for title, commands in GROUPS.items():
        yield f"## {title}"
        for name in (path.partition(":")[2] for path in commands):
            yield from _command(f"jevelin {name}", app[name])


def _type_of(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    if "properties" in schema:
        return "object with " + ", ".join(f"`{name}` ({_type_of(part)})" for name, part in schema["properties"].items())
    return f"array of {_type_of(schema['items'])}" if "items" in schema else str(schema["type"])


def _tool(tool: Tool) -> Iterator[str]:
    schema, hints = tool.schema, [hint.replace("_", " ") for hint in _HINTS if getattr(tool, hint)]
    yield from (f"## `{tool.name}`", tool.description, f"Hints: {', '.join(hints)}.")
    rows: list[tuple[str, ...]] = [
        (f"`{name}`", _type_of(part) + "; required" * (name in schema.get("required", ())))
        for name, part in schema["properties"].items()
    ]
    yield _table(("Argument", "Type"), rows)


def _tools() -> Iterator[str]:
    yield from ("# MCP tool reference", _NOTE, "Each tool of [the MCP server](mcp.md), as a client's model reads it.")
    for name in sorted(TOOLS):
        yield from _tool(TOOLS[name])


def pages() -> dict[Path, str]:
    return {
        DOCS / name: "\n\n".join(blocks) + "\n" for name, blocks in (("cli.md", _commands()), ("tools.md", _tools()))
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
