"""The commands. By import path, so that none is loaded until it is used."""

SUMMARY = "A browser agent that proves it arrived."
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
GROUPS = {
    "Commands": {
        "run:run": "Drive a browser to a goal, and verify it.",
        "read:ask": "Answer typed questions about a page, without acting on it.",
        "read:extract": "Extract a page's main text, links, tables, controls or records.",
        "read:search": "Search the web, and quote the answer with its source.",
        "keys:keys": "Keep providers' keys in the system keyring.",
        "chat:chat": "Open the chat app: give tasks in words, and watch them in a live browser.",
        "flows:flow": "Save a verified run as a flow, and replay it with other values.",
        "flows:export": "Write a run or a flow as a Playwright for Python script.",
        "batch:batch": "Run a goal for each row of a table.",
        "demo:demo": "Sign in, fill in a form and answer a question on a small bundled site.",
    },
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


def overview() -> str:
    lines = ["Usage: jevelin COMMAND", "", SUMMARY]
    for title, commands in GROUPS.items():
        lines += ["", f"{title}:", *(f"  {path.partition(':')[2]:<12}{summary}" for path, summary in commands.items())]
    return "\n".join([*lines, "", "`jevelin COMMAND --help` lists a command's options. --version prints the version."])
