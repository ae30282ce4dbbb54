"""The app as a person sees it."""

import time
from functools import cache
from pathlib import Path

from playwright.sync_api import expect

PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)
# A target that fills the page's top left corner, for a click on the picture.
CORNER = "style='position:fixed;left:0;top:0;width:30vw;height:30vh;background:#ddd'"


@cache
def _axe():
    return (Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def stored(home):
    """Every byte of the history and the journal."""
    return b"".join(file.read_bytes() for file in home.glob("jevelin.db*")).decode(errors="ignore")


class Window:
    def __init__(self, browser, address, **options):
        self.page = page = browser.new_page(**{"viewport": {"width": 1280, "height": 720}, "locale": "en"} | options)
        page.set_default_timeout(PATIENCE)
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))
        page.goto(address)
        self.box, self.bar = page.locator(".composer textarea"), page.locator(".toolbar input")
        self.turns, self.picture = page.locator(".turn"), page.locator("canvas")
        self.box.wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, name):
        self.button(name).click()

    def write(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def say(self, text):
        count = self.turns.count()
        self.write(text)
        expect(self.turns).to_have_count(count + 1)

    def card(self, kind):
        """Waits for the latest turn to come to rest on that card."""
        card = self.turns.last.locator(".card")
        expect(self.turns.last.locator(".working")).to_have_count(0)
        expect(card).to_be_visible()
        self.until(lambda: kind in (card.get_attribute("class") or "").split(), lambda: card.text_content())
        return card

    def until(self, ready, otherwise=lambda: "it never happened"):
        deadline = time.monotonic() + PATIENCE / 2000
        while not ready():
            assert time.monotonic() < deadline, otherwise()
            self.page.wait_for_timeout(25)

    def browse(self, address, title):
        self.bar.fill(address)
        self.bar.press("Enter")
        self.shows(title)

    def shows(self, title):
        expect(self.page.get_by_label(f"Live page: {title}")).to_be_attached()
        expect(self.page.locator(".toolbar.loading")).to_have_count(0)
        expect(self.picture).to_be_visible()

    def click_corner(self):
        self.picture.click(position={"x": 30, "y": 30})

    def take_control(self):
        self.press("Take control")
        expect(self.page.locator(".screen textarea")).to_be_focused()

    def keys(self, *keys):
        """Capitalised names such as `Tab` are pressed, and anything else is typed."""
        for key in keys:
            named = key in ("Tab", "Enter", "Backspace", "Escape", "Space", "ArrowDown", "Home") or "Control+" in key
            (self.page.keyboard.press if named else self.page.keyboard.type)(key)

    def assert_accessible(self):
        self.page.evaluate(f"globalThis.axe || (() => {{ {_axe()} }})(), 0")
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in serious] == []
