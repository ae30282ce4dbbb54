"""`jevelin install`, in a temporary home."""

import json
import os
import sysconfig
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from jevelin import UsageError
from jevelin.cli import jsonc
from jevelin.cli.commands import app

JSONC = """// Mine, with a URL: https://example.com/{a}
{
\t"note": "a // b, }", /* stays */
\t"TABLE": { // servers
\t\t"other": {"command": "x", "args": ["é"],}, // last
\t},
}
"""
TOML = '# Mine\nmodel = "o9"  # stays\n\n[mcp_servers.other]\ncommand = "x"\n\n[tui]\ntheme = "é" # last\n'
YML = (
    "# Mine\nmodel: 'o9'  # stays\nmcp_servers:\n  other:\n    command: x\n    args:\n      - é\nempty: null\n# last\n"
)
CLIENTS = {
    "claude-code": (".claude.json", "mcpServers", JSONC),
    "codex": (".codex/config.toml", "mcp_servers", TOML),
    "cursor": (".cursor/mcp.json", "mcpServers", JSONC),
    "vscode": (".config/Code/User/mcp.json", "servers", JSONC),
    "opencode": (".config/opencode/opencode.jsonc", "mcp", JSONC),
    "hermes": (".hermes/config.yaml", "mcp_servers", YML),
}


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    for name in ("XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "HERMES_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "user"


def install(*arguments):
    assert app(["install", *arguments], exit_on_error=False) == 0


def written(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
    return file


def read(file):
    return {".toml": tomllib.loads, ".yaml": YAML(typ="safe").load}.get(file.suffix, jsonc.loads)(
        file.read_text("utf-8-sig")
    )


def command_of(entry):
    return entry["command"] if isinstance(entry["command"], list) else [entry["command"], *entry["args"]]


@pytest.mark.parametrize("saved", ["absent", "empty", "as written", "on Windows"])
@pytest.mark.parametrize("client", CLIENTS)
def test_it_adds_one_entry_keeps_every_line_and_can_be_repeated(user, client, saved):
    name, table, text = CLIENTS[client]
    text = text.replace("TABLE", table) if " " in saved else ""
    text = "\ufeff" + text.replace("\n", "\r\n") if saved == "on Windows" else text
    file = user / name if saved == "absent" else written(user / name, text)
    before = read(file) if text else {table: {}}
    install(client)
    once, after = file.read_bytes(), read(file)
    program, *arguments = command_of(after[table].pop("jevelin"))
    assert (os.path.isabs(program), os.access(program, os.X_OK), arguments, after) == (True, True, ["mcp"], before)
    lines = iter(once.decode().splitlines(keepends=True))
    assert all(line in lines for line in text.splitlines(keepends=True))
    install(client)
    assert file.read_bytes() == once


@pytest.mark.parametrize(
    ("client", "text"),
    [
        ("cursor", '{"mcpServers": {"jevelin": {"command": "old", "args": ["mcp", "--headed"], "env": {"A": "1"}}}}'),
        ("codex", 'mcp_servers = { jevelin = { command = "old", args = ["mcp", "--headed"], env = { A = "1" } } }'),
        ("hermes", "mcp_servers:\n  jevelin:\n    command: old\n    args: [mcp, --headed]\n    env: {A: '1'}\n"),
    ],
)
@pytest.mark.unix
def test_it_mends_the_path_and_keeps_the_users_flags_link_and_mode(user, client, text):
    name, table, _ = CLIENTS[client]
    real = written(user / "dotfiles" / Path(name).name, text)
    real.chmod(0o640)
    (user / name).parent.mkdir()
    (user / name).symlink_to(real)
    install(client)
    entry = read(real)[table]["jevelin"]
    assert (Path(entry["command"]).name, entry["args"], entry["env"]) == ("jevelin", ["mcp", "--headed"], {"A": "1"})
    assert ((user / name).is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)


@pytest.mark.parametrize(
    ("client", "text"),
    [
        ("cursor", '{"mcpServers": {'),
        ("cursor", '{"mcpServers": []}'),
        ("codex", "a = "),
        ("hermes", "a: [b"),
        ("hermes", "- a"),
    ],
)
def test_a_broken_config_is_left_alone(user, client, text):
    file = written(user / CLIENTS[client][0], text)
    with pytest.raises(UsageError, match="was left as it is"):
        install(client)
    assert file.read_text() == text


@pytest.mark.unix
def test_it_never_registers_a_path_in_a_cache(tmp_path, monkeypatch):
    written(tmp_path / "cache/CACHEDIR.TAG", "")
    (cached := written(tmp_path / "cache/archive-v0/abc/bin/jevelin", "")).chmod(0o755)
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(cached.parent))
    monkeypatch.setenv("PATH", os.pathsep.join([str(cached.parent), str(tmp_path / "bin")]))
    with pytest.raises(UsageError, match="uv tool install"):
        install("vscode", "--project")
    for name in ("uvx", "jevelin"):
        written(tmp_path / "bin" / name, "").chmod(0o755)
        install("vscode", "--project")
        command = command_of(read(Path(".vscode/mcp.json"))["servers"]["jevelin"])
        assert (command[0], command[-1], "--from" in command) == (str(tmp_path / "bin" / name), "mcp", name == "uvx")


VALUES = st.recursive(
    st.none() | st.integers() | st.text('/*"\\{},:\n a', max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "b", "//"]), inner),
    max_leaves=6,
)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(st.sampled_from("ab"), st.dictionaries(st.sampled_from("ab"), VALUES)),
    VALUES,
    st.sampled_from([None, 2]),
)
def test_setting_a_value_changes_nothing_else(document, value, indent):
    text = jsonc.with_value(json.dumps(document, indent=indent), ["a", "b"], value)
    assert json.loads(text) == document | {"a": document.get("a", {}) | {"b": value}}
