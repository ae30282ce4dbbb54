"""The panel as a person uses it: by its labels, and by what it shows."""

import json
from typing import Any

from bench.extension.browsers import Browser, eventually

_LABELLED = """((label, within) => [...document.querySelectorAll(`${within} :is(input,textarea,select)`)].find(
    (field) => (field.ariaLabel ?? field.labels?.[0]?.textContent)?.toLowerCase().startsWith(label.toLowerCase())))"""
_TURN = """(() => {
    const turn = [...document.querySelectorAll(".turn")].at(-1);
    const text = (selector, root = turn) => root.querySelector(selector)?.textContent ?? "";
    const facts = (step) => [...step.querySelectorAll("dd")].map((fact) => fact.textContent);
    return turn && {
        number: document.querySelectorAll(".turn").length,
        working: !!turn.querySelector(".working"),
        card: [...(turn.querySelector(".card")?.classList ?? [])].at(-1),
        text: turn.innerText,
        answer: text(".answer"),
        detail: text(".detail p"),
        evidence: [...turn.querySelectorAll("blockquote")].map((quote) => quote.textContent),
        steps: [...turn.querySelectorAll(".steps li")].map((step) => ({
            line: text("summary", step).trim(),
            entered: text(".entered", step),
            outcome: [...step.querySelector(".mark").classList].at(-1),
            facts: facts(step),
        })),
    };
})()"""


def fill(browser: Browser, tab: str, label: str, text: str, within: str = "body") -> None:
    """Through the browser's editor, so that the page gets a trusted `input` event."""
    script = f"""((field, text) => {{
        field.focus();
        if (field.options) {{
            field.value = [...field.options].find((option) => option.text === text).value;
            return field.dispatchEvent(new Event("change", {{ bubbles: true }}));
        }}
        field.select();
        return document.execCommand("insertText", false, text);
    }})({_LABELLED}(...{json.dumps([label, within])}), {json.dumps(text)})"""
    eventually(lambda: browser.run(tab, script))


def _on_button(browser: Browser, tab: str, label: str, script: str) -> Any:
    found = f"""[...document.querySelectorAll("button:not([aria-disabled])")]
        .filter((button) => (button.ariaLabel ?? button.textContent) === {json.dumps(label)}).slice(-1)"""
    return eventually(lambda: browser.run(tab, f"{found}.map((button) => {script})[0]"))


def press(browser: Browser, tab: str, label: str) -> None:
    _on_button(browser, tab, label, "button.click() ?? true")


class Panel:
    def __init__(self, browser: Browser) -> None:
        self.browser, self.id = browser, browser.open_panel()

    def run(self, script: str) -> Any:
        return self.browser.run(self.id, script)

    def fill(self, label: str, text: str) -> None:
        fill(self.browser, self.id, label, text)

    def press(self, label: str) -> None:
        press(self.browser, self.id, label)

    def click(self, label: str) -> None:
        """With the browser's own mouse, for what needs a person's gesture."""
        box = "(button.scrollIntoView({block: 'center'}), button.getBoundingClientRect().toJSON())"
        at = _on_button(self.browser, self.id, label, box)
        self.browser.click(self.id, round(at["x"] + at["width"] / 2), round(at["y"] + at["height"] / 2))

    def shows(self, text: str) -> None:
        eventually(lambda: text in self.run("document.body.innerText"))

    def send(self, goal: str) -> None:
        fill(self.browser, self.id, "Message", goal, within="footer")
        self.press("Send")

    def turn(self) -> dict[str, Any]:
        return dict(self.run(_TURN) or {})

    def rested(self, after: int = 0) -> dict[str, Any]:
        """The last turn, once it has ended or waits for the person. `card` says which card it shows."""
        return eventually(lambda: t if (t := self.turn()) and t["number"] > after and t.get("card") else None)

    def do(self, goal: str) -> dict[str, Any]:
        earlier = self.turn().get("number", 0)
        self.send(goal)
        return self.rested(earlier)

    def answer(self, button: str) -> dict[str, Any]:
        """Presses a button of the card, and waits for what comes of it."""
        self.run('void (document.querySelector(".turn:last-child .card").dataset.answered = "")')
        self.press(button)
        eventually(lambda: self.run('!document.querySelector(".turn:last-child [data-answered]")'))
        return self.rested()

    def opening_ms(self) -> tuple[float, float]:
        """From the panel's opening until it takes typing, and until the agent is ready to act."""
        marks = '["typing", "ready"].map((name) => performance.getEntriesByName(name)[0]?.startTime)'
        typing, ready = eventually(lambda: times if all(times := self.run(marks)) else None)
        return typing, ready

    def reopen(self) -> None:
        self.browser.close_panel(self.id)
        self.id = self.browser.open_panel()
