"""`jevelin install`."""

import json
import os
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from cyclopts import Parameter

from jevelin.cli.options import Flag

Client = Literal["claude-code", "claude", "codex", "cursor", "vscode", "opencode", "hermes"]
_TABLES = {"codex": "mcp_servers", "vscode": "servers", "opencode": "mcp", "hermes": "mcp_servers"}
_IN_PROJECT = {
    "claude": ".mcp.json",
    "codex": ".codex/config.toml",
    "cursor": ".cursor/mcp.json",
    "vscode": ".vscode/mcp.json",
    "opencode": "opencode.jsonc",
}


def _folder(variable: str, usual: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual).expanduser()


def _config_of(client: str, project: bool) -> Path:
    from jevelin.api import UsageError

    if project and client not in _IN_PROJECT:
        raise UsageError(f"{client} has no config for one project.", "Leave out --project.")
    for_user = {
        "claude": _folder("CLAUDE_CONFIG_DIR", "") / ".claude.json",
        "codex": _folder("CODEX_HOME", ".codex") / "config.toml",
        "cursor": Path.home() / ".cursor/mcp.json",
        "vscode": platformdirs.user_config_path("Code", appauthor=False, roaming=True) / "User/mcp.json",
        "opencode": _folder("XDG_CONFIG_HOME", ".config") / "opencode/opencode.jsonc",
        "hermes": _folder("HERMES_HOME", ".hermes") / "config.yaml",
    }
    file = Path(_IN_PROJECT[client]).absolute() if project else for_user[client]
    plain = file.with_suffix(".json")
    return plain if file.suffix == ".jsonc" and plain.exists() and not file.exists() else file


def _is_in_a_cache(program: Path) -> bool:
    """uvx and pipx tag their caches. An environment of uv's has such a tag too, so only those above it count."""
    return any((folder / "CACHEDIR.TAG").exists() for folder in program.parents[2:])


def _source() -> str:
    """Where this copy was installed from, as uv takes it."""
    package = distribution("jevelin")
    origin = json.loads(package.read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{origin['url']}@{vcs.get('requested_revision') or vcs['commit_id']}"
    return str(origin.get("url") or f"jevelin=={package.version}")


def _lasting_command() -> list[str]:
    """By its full path, since a client does not have the shell's PATH."""
    from jevelin.api import UsageError

    own = shutil.which("jevelin", path=sysconfig.get_path("scripts"))
    if not _is_in_a_cache(Path(own or sys.executable)):
        return [own] if own else [sys.executable, "-m", "jevelin"]
    for name, arguments in (("jevelin", []), ("uvx", ["--from", _source(), "jevelin"])):
        for found in filter(None, (shutil.which(name, path=folder) for folder in os.get_exec_path())):
            if not _is_in_a_cache(Path(found).resolve()):
                return [os.path.abspath(found), *arguments]
    raise UsageError("This jevelin runs from a cache, which may be emptied.", f"First run: uv tool install {_source()}")


def _entry(client: str, command: list[str], present: Mapping[str, Any]) -> dict[str, Any]:
    """Flags that the user has put after `mcp` are kept, as is every other key of theirs."""
    earlier = present.get("command" if client == "opencode" else "args")
    flags = earlier[earlier.index("mcp") + 1 :] if isinstance(earlier, list) and "mcp" in earlier else []
    if client == "opencode":
        return {"type": "local", "command": [*command, "mcp", *flags]}
    kind = {"type": "stdio"} if client in ("claude", "vscode") else {}
    return kind | {"command": command[0], "args": [*command[1:], "mcp", *flags]}


def install(
    client: Client, /, *, project: Flag = False, show: Annotated[Flag, Parameter(name="--print")] = False
) -> int:
    """Register the MCP server with a client. The rest of its config is kept, comments included.

    Parameters
    ----------
    client
        `claude` is short for `claude-code`.
    project
        For the project in this folder, and not for the user.
    show
        Only show the entry, and change nothing.
    """
    from jevelin.cli.config_files import set_keys

    name, command = client.removesuffix("-code"), _lasting_command()
    file, path = _config_of(name, project), [_TABLES.get(name, "mcpServers"), "jevelin"]
    if show:
        with tempfile.TemporaryDirectory() as scratch:
            set_keys(sample := Path(scratch, file.name), path, lambda present: _entry(name, command, present))
            print(f"For {file}:", file=sys.stderr)
            print(sample.read_text(encoding="utf-8"), end="")
    elif set_keys(file, path, lambda present: _entry(name, command, present)):
        print(f"Registered {command[0]} in {file}. Restart {client} to use it.")
    else:
        print(f"{file} already has it.")
    return 0
