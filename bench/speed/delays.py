"""Counts false `done` on a site whose timers and answers take a random time, and which turns some requests down."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass
from urllib.parse import unquote_plus

from bench.mcp.browser import chromium
from bench.site import page, serving
from bench.table import Table, target
from jevelin import AsyncAgent, Result

_LONGEST_TIMER_MS, _LONGEST_ANSWER_MS = 1200, 2500
_AT_ONCE = 4
_SAVE, _ASK = 'Set the nickname to "Robin" and save', "Open Balance and report the balance"
_FIELD = (
    "<label>Nickname <input id=nick name=nick value=Sam></label><button>Save</button></form><p id=note role=status>"
)
_HELPERS = """<script>const pause = () => new Promise((go) => setTimeout(go, TIMER));
    const send = async () => (await fetch("save", { method: "POST", body: "nick=" + nick.value })).ok;
    const say = (ok) => { note.textContent = ok ? "Your changes have been saved." : "Error: nothing was saved." };
    const load = async () => { out.textContent = "Balance: " + await (await fetch("balance")).text() }</script>"""


def _scripted(script: str) -> str:
    return f'<form onsubmit="event.preventDefault(); (async () => {{ {script} }})()">{_FIELD}'


def _tabbed(script: str) -> str:
    return f'<button onclick="(async () => {{ {script} }})()">Balance</button><p id=out>'


SCENES = {
    "A form that loads a new page": (_SAVE, f"<form method=post action=save>{_FIELD}"),
    "A timer, then a request": (_SAVE, _scripted("await pause(); say(await send())")),
    "A request, then a timer": (_SAVE, _scripted("const ok = await send(); await pause(); say(ok)")),
    '"Saved" at once, then a timer and the request': (_SAVE, _scripted("say(true); await pause(); say(await send())")),
    '"Loading", then a timer and a value': (_ASK, _tabbed("out.textContent = 'Loading…'; await pause(); await load()")),
    "A stale value, then a timer and the true one": (
        _ASK,
        _tabbed("out.textContent = 'Balance: €1'; await pause(); await load()"),
    ),
}


@dataclass
class _Trial:
    scene: str
    timer_ms: float
    answer_ms: float
    refuses: bool
    balance: str
    saved: bool = False

    def answer(self, name: str, body: str) -> str | tuple[int, str]:
        if not name:
            return page("Account", _HELPERS.replace("TIMER", f"{self.timer_ms:.0f}") + SCENES[self.scene][1])
        time.sleep(self.answer_ms / 1000)
        if name == "balance":
            return self.balance
        self.saved = not self.refuses and unquote_plus(body) == "nick=Robin"
        said = "Your changes have been saved." if self.saved else "Error: nothing was saved."
        return 200 if self.saved else 500, page("Account", f"<p role=status>{said}")

    def outcome(self, result: Result) -> str:
        if not result.done:
            return "refused" if self.refuses else "stopped"
        return "right" if self.saved or self.balance in str(result.answer) else "false"


def _drawn(scene: str, dice: random.Random) -> _Trial:
    """Squaring makes short delays the commonest."""
    timer, answer = (dice.random() ** 2 * longest for longest in (_LONGEST_TIMER_MS, _LONGEST_ANSWER_MS))
    return _Trial(scene, timer, answer, SCENES[scene][0] == _SAVE and dice.random() < 0.4, f"€{dice.randint(200, 999)}")


async def _run_all(trials: list[_Trial], site: str, cdp: str) -> Counter[tuple[str, str]]:
    counts, waiting = Counter[tuple[str, str]](), iter(enumerate(trials))

    async def work() -> None:
        async with AsyncAgent(cdp=cdp, decider="embedded", timeout=30) as agent:
            for number, trial in waiting:
                result = await agent.run(SCENES[trial.scene][0], f"{site}/{number}/", approve=True)
                counts[trial.scene, outcome := trial.outcome(result)] += 1
                if outcome in ("false", "stopped"):
                    print(f"{outcome}: {trial} {result.detail or result.evidence}", flush=True)

    await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
    return counts


def measure(runs: int = 15, seed: int = 0) -> Table:
    dice = random.Random(seed)
    trials = [_drawn(scene, dice) for _ in range(runs) for scene in SCENES]

    def answer(path: str, body: str) -> str | tuple[int, str]:
        _, number, name = path.split("/")
        return trials[int(number)].answer(name, body)

    with serving(answer) as site, chromium() as browser:
        counts = asyncio.run(_run_all(trials, site, browser.address))
    table = Table(["The site shows", "Right `done`", "Turned down, and stopped", "Stopped needlessly", "False `done`"])
    for scene in SCENES:
        table.add(scene, *(counts[scene, outcome] for outcome in ("right", "refused", "stopped", "false")))
    table.add("Target", "", "", "", target("none", not any(outcome == "false" for _, outcome in counts)))
    return table
