"""The commands for agents and for upkeep. By import path, so that none is loaded until it is used."""

from cyclopts import App, Group

_STEPS = {
    "open": "Go to an address, and print the page.",
    "observe": "Print the page's text, and its controls with their refs.",
    "act": "Carry out one instruction in words.",
    "click": "Click a control.",
    "type": "Replace a field's text.",
    "fill": "Fill several fields of a form.",
    "select": "Choose an option in a list.",
    "check": "Tick or untick a box.",
    "press": "Press a key.",
    "scroll": "Scroll the page or a pane.",
    "hover": "Move the pointer onto a control.",
    "drag": "Drag one thing onto another.",
    "upload": "Give files to a file input.",
    "back": "Go to the previous page.",
    "wait": "Wait for some text.",
    "dialog": "Answer the open dialog.",
    "tabs": "List, open, switch to or close tabs.",
    "screenshot": "Save a picture of the page.",
    "logs": "Print console messages or network requests.",
    "status": "Say what is open, and what was spent.",
    "close": "Close the browser.",
}
_GROUPS = {
    "For coding agents": {
        "install:install": "Register the MCP server with a client.",
        "servers:mcp": "Serve MCP on standard input and output.",
        "servers:serve": "Serve MCP on streamable HTTP and SSE.",
        "upkeep:skill": "Print a skill file that teaches the step commands.",
    },
    "Step by step, in a resident browser": {f"steps:{name}": summary for name, summary in _STEPS.items()},
    "Upkeep": {
        "history:runs": "List the latest runs.",
        "history:trace": "Show each step of a run, as text or as a page.",
        "history:profile": "Show where a run's time went.",
        "upkeep:doctor": "Check what jevelin needs, and say how to fix it.",
        "upkeep:clean": "Stop jevelin's browsers, and remove their scratch data.",
        "upkeep:completion": "Print a shell's completion script.",
    },
}


def add_agent_commands(app: App) -> None:
    app.group_commands = Group("Commands", sort_key=0)
    for place, (title, commands) in enumerate(_GROUPS.items(), 1):
        group = Group(title, sort_key=place)
        for order, (path, summary) in enumerate(commands.items()):
            app.command(f"jevelin.cli.{path}", help=summary, group=group, sort_key=order)
