"""One goal through the panel, with a person who approves what the command line's `--yes` would, and nothing else."""

import re
from collections.abc import Mapping
from typing import Any

from bench.extension.browsers import Failed, eventually
from bench.extension.panel import Panel, fill

_ENDS = {"confirmed": "done", "approval": "needs_approval", "values": "needs_value", "person": "needs_human"}
_MOST_CARDS = 10


def run_in_panel(
    panel: Panel, goal: str, url: str, values: Mapping[str, str], yes: bool, login: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """What the panel showed, in the form of the command line's result. The person types `login` into the page."""
    browser = panel.browser
    earlier = set(browser.tabs())
    browser.forget_logins()
    tab = browser.open(url)
    try:
        turn = panel.do("\n".join([goal, *(f"{name}={text}" for name, text in values.items())]))
        for _ in range(_MOST_CARDS):
            if turn["card"] == "approval" and yes:
                turn = panel.answer("Approve")
            elif turn["card"] == "person" and login:
                for label, text in login.items():
                    fill(browser, tab, label, text)
                browser.run(tab, "document.activeElement.form.requestSubmit()")
                eventually(lambda: browser.run(tab, "!document.querySelector('[type=password]')"))
                turn, login = panel.answer("Continue"), None
            else:
                break
        opened = [address for name, address in browser.tabs().items() if name not in (*earlier, tab)]
        return _result(turn, opened[-1] if opened else eventually(lambda: browser.run(tab, "location.href")))
    except (TimeoutError, Failed) as error:
        return {"status": "no_result", "reason": str(error)}
    finally:
        browser.run(tab, "(location.protocol.startsWith('http') && localStorage.clear())")
        for name in browser.tabs().keys() - earlier:
            browser.close_tab(name)


def _result(turn: Mapping[str, Any], url: str) -> dict[str, Any]:
    steps = [
        {"operation": "type", "description": f'type "{step["entered"]}" in field'}
        if step["line"].startswith("Fill in") and "••••" not in step["entered"]
        else {"description": re.sub(r"\s+", " ", step["line"])}
        for step in turn["steps"]
    ]
    failed = re.search("could not be (opened|loaded)|could not finish this", turn["text"])
    status = _ENDS.get(turn["card"], "error" if failed else "stuck")
    return {"status": status, "url": url, "answer": turn["answer"], "steps": steps, "reason": turn["detail"]}
