"""Times the chat through its own page."""

import contextlib
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page

from bench.chat_app import persons_browser, running_chat
from bench.table import Table, target
from jevelin.core.conversation.turn import Conclusion, Turn, TurnState
from jevelin.core.runs.state import Finding, Verdict
from jevelin.store.conversations import ConversationStore, Summary

ROUNDS, CONVERSATIONS, TURNS = 9, 10_000, 3
_LINKS = "<a href=/Pricing>Pricing</a> <a href=/Contact>Contact</a>"
_BODIES = {
    "/moving": "<style>@keyframes go { to { translate: 0 -50% } }</style><div style='animation: go 9s linear infinite'>"
    + "<p>A line of text that moves up the page, as it does when someone scrolls." * 200,
    "/typing": "<input autofocus style='height:50vh'"
    " oninput=\"document.body.style.background = value.length % 2 ? '#000' : '#fff'\">",
}
# Notes when each key goes down, and when each picture is drawn with the shade of its corner.
_PROBE = """
globalThis.now = () => performance.timeOrigin + performance.now();
globalThis.drawn = [];
addEventListener("keydown", (event) => { globalThis.pressed = performance.timeOrigin + event.timeStamp }, true);
const draw = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...given) {
  draw.apply(this, given);
  drawn.push({ at: now(), dark: globalThis.shades && this.getImageData(2, 2, 1, 1).data[0] < 128 });
};
"""
_SEARCH = """([query, title]) => new Promise((resolve) => {
  const [box, list, began] = [document.querySelector(".search input"), document.querySelector(".found"), now()];
  const watch = new MutationObserver(() => {
    if (list.querySelector("a")?.title !== title) return;
    watch.disconnect();
    resolve(now() - began);
  });
  watch.observe(list, { childList: true, subtree: true });
  box.value = query;
  box.dispatchEvent(new Event("input"));
})"""
arrivals: dict[str, float] = {}


class _Site(BaseHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_GET(self) -> None:
        arrivals[self.path] = time.time() * 1000
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        name = self.path.strip("/") or "Home"
        self.wfile.write(f"<title>{name}</title><h1>{name}</h1>{_BODIES.get(self.path, _LINKS)}".encode())


@contextlib.contextmanager
def _site() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def _fill_history(home: Path) -> None:
    dice = random.Random(1)
    words = ["".join(dice.choices("abcdefghijklmnop", k=dice.randint(3, 9))) for _ in range(5000)]
    with contextlib.closing(ConversationStore(home)) as store:
        for number in range(CONVERSATIONS):
            summary = Summary(f"conversation-{number}", f"Chore {number}")
            for turn in range(1, TURNS + 1):
                text, quote = (" ".join(dice.choices(words, k=15)) for _ in range(2))
                end = Conclusion(
                    Verdict.CONFIRMED, findings=[Finding(text, Verdict.CONFIRMED, f"{quote} ref{number}x")]
                )
                store.save(summary, Turn(turn, text, TurnState.FINISHED, conclusion=end))


def _send(page: Page, message: str, path: str) -> float:
    """From Enter until the site is asked for the path."""
    verdicts = page.locator(".verdict").count()
    page.get_by_label("Message").fill(message)
    page.wait_for_timeout(500)  # A person types, and the app comes to rest.
    page.keyboard.press("Enter")
    page.locator(".verdict.confirmed").nth(verdicts).wait_for()
    return float(arrivals.pop(path) - page.evaluate("pressed"))


def _first_message(page: Page, url: str) -> float:
    page.get_by_role("button", name="New conversation").click()
    page.locator(".welcome").wait_for()
    page.wait_for_timeout(1000)
    return _send(page, f"Go to {url} and open Contact", "/")


def _browse(page: Page, url: str, title: str) -> None:
    page.get_by_label("Address or search").fill(url + title)
    page.keyboard.press("Enter")
    page.get_by_label(f"Live page: {title}").wait_for()
    page.wait_for_timeout(1000)


def _frames_in_a_second(page: Page) -> float:
    page.wait_for_timeout(1000)
    return float(page.evaluate("drawn.filter(({ at }) => at > now() - 1000).length"))


def _echo(page: Page, dark: bool) -> float:
    page.wait_for_timeout(150)
    page.keyboard.press("a")
    echo = page.wait_for_function(
        "(dark) => drawn.find((p) => p.at > pressed && p.dark === dark)", arg=dark, polling=200
    )
    return float(echo.json_value()["at"] - page.evaluate("pressed"))


def measure() -> Table:
    rows: dict[str, tuple[str, list[float]]] = {}
    with tempfile.TemporaryDirectory() as folder, _site() as url:
        _fill_history(home := Path(folder))
        with running_chat(home) as chat, persons_browser() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 900}, locale="en", bypass_csp=True)
            page.add_init_script(_PROBE)
            page.goto(chat.address)
            _first_message(page, url)  # Not counted: it waits for the browser to start.
            opened = [_first_message(page, url) for _ in range(ROUNDS)]
            rows["First message to the site's first request"] = "150 ms", opened
            names = [("Pricing", "Contact")[number % 2] for number in range(ROUNDS)]
            rows["Follow-up to its first click's request"] = (
                "150 ms",
                [_send(page, f"Open {n}", f"/{n}") for n in names],
            )
            searches = [page.evaluate(_SEARCH, [f"ref{n}x", f"Chore {n}"]) for n in range(ROUNDS)]
            rows[f"Search of {CONVERSATIONS:,} conversations"] = "150 ms", searches
            _browse(page, url, "moving")
            rows["Pictures drawn while the page moves"] = "20 a second", [_frames_in_a_second(page) for _ in range(5)]
            _browse(page, url, "typing")
            page.evaluate("globalThis.shades = true")
            page.locator(".screen textarea").focus()
            rows["Key to its picture"] = "100 ms", [_echo(page, dark=number % 2 == 0) for number in range(ROUNDS)]
    table = Table(["Work", "Median", "Range", "Target"])
    for name, (wanted, values) in rows.items():
        middle, bound = statistics.median(values), int(wanted.split()[0])
        met = middle <= bound if wanted.endswith("ms") else middle >= bound
        table.add(name, middle, f"{min(values):.0f} to {max(values):.0f}", target(wanted, met))
    return table
