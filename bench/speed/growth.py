"""Each kind of work at its usual size and at ten times that, through the library."""

import contextlib
import random
import sqlite3
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from bench.site import page, serving
from bench.table import Table, target
from jevelin import Agent, YesNo
from jevelin.store.runs import RunStore

_LINEAR, _FLAT = 12, 1.5
_TRIES = 2
_WORDS = """harbour lantern meadow copper window orchard river basket winter garden ladder marble pepper valley candle
    forest saddle timber velvet anchor barley cellar dune ember fable glacier""".split()
_FACT = "The lighthouse is 47 metres tall."
_HEIGHT = "How tall is the lighthouse?"


def _name(number: int) -> str:
    return " ".join(random.Random(number).sample(_WORDS, 2)).title() + f" {number}"


def _answer(path: str, _: str) -> str:
    address = urlsplit(path)
    kind, _, number = address.path[1:].partition("/")
    size, dice = int(number or 0), random.Random(0)
    match kind:
        case "links":
            return page("Catalogue", "".join(f"<li><a href=/item/{n}>{_name(n)}</a>" for n in range(size)))
        case "table":
            rows = "".join(f"<tr><td>{_name(n)}<td>{n % 97}<td>€{n}.50" for n in range(size))
            return page("Stock", f"<table><tr><th>Name<th>Count<th>Price{rows}</table>")
        case "prose":
            lines = [" ".join(dice.choices(_WORDS, k=40)).capitalize() + "." for _ in range(size)]
            return page("Guide", f"<article><p>{'<p>'.join([*lines[:-9], _FACT, *lines[-9:]])}</article>")
        case "engine":
            found = f"/prose/{parse_qs(address.query)['q'][0].split()[-1]}"
            return page("Results", f"<ol><li><h2><a href={found}>Guide to the lighthouse</a></h2><p>How tall</ol>")
        case "form":
            fields = "".join(f"<p><label>{_name(n)} <input name=f{n}></label>" for n in range(size))
            return page("Survey", f"<form method=post action=/sent>{fields}<button>Submit</button></form>")
        case "sent":
            return page("Thank you", "<p role=status>Your survey has been submitted.")
    return page(_name(size))


def _works(agent: Agent, site: str) -> dict[str, tuple[int, Callable[[int], object]]]:
    """Each gives something true if it came out right."""

    def last_price(size: int) -> bool:
        return f"{size - 1}.50" in str(
            agent.run(f'What is the price of "{_name(size - 1)}"?', f"{site}/table/{size}").answer
        )

    def is_tall(size: int) -> object:
        return agent.ask({"": YesNo("Is the lighthouse 47 metres tall?")}, f"{site}/prose/{size}")[""].answer

    def filled(size: int) -> bool:
        values = {_name(n): f"answer {n}" for n in range(size)}
        result = agent.run("Fill in the survey and submit it", f"{site}/form/{size}", values=values, approve=True)
        return result.done and len(result.steps) > size

    return {
        "Open a page of N links": (1000, lambda n: agent.open(f"{site}/links/{n}").executed),
        "Follow the last of N links": (1000, lambda n: agent.run(f'Open "{_name(n - 1)}"', f"{site}/links/{n}").done),
        "`extract` a table of N rows": (1000, lambda n: agent.extract(f"{site}/table/{n}", what="tables").items),
        "Answer from the last of N rows": (1000, last_price),
        "`extract` the text of N paragraphs": (300, lambda n: len(agent.extract(f"{site}/prose/{n}").items) >= n),
        "`ask` about N paragraphs": (300, is_tall),
        "`search`, which reads N paragraphs": (300, lambda n: "47" in str(agent.search(f"{_HEIGHT} {n}").answer)),
        "A run of N steps, filling a form": (10, filled),
    }


def _best_ms(work: Callable[[int], object], size: int) -> float:
    times = []
    for _ in range(_TRIES):
        began = time.perf_counter()
        assert work(size), f"It came out wrong at {size:,}."
        times.append((time.perf_counter() - began) * 1000)
    return min(times)


def _with_runs_stored(count: int, model: Path, site: str) -> float:
    """From opening the store to the end of a run, and a listing of the latest runs."""
    with tempfile.TemporaryDirectory() as home:
        RunStore(Path(home)).close()
        with contextlib.closing(sqlite3.connect(Path(home, "jevelin.db"))) as database, database:
            database.execute("ATTACH ? AS model", [str(model / "jevelin.db")])
            kept = "owner, goal, status, state"
            copy = f"INSERT INTO runs (id, {kept}) SELECT ?, {kept} FROM model.runs LIMIT 1"
            database.executemany(copy, ([f"{number}"] for number in range(count)))
        with Agent(home=home, decider="embedded") as agent:
            agent.extract(f"{site}/links/3", what="links")

            def work(_: int) -> bool:
                with contextlib.closing(RunStore(Path(home))) as store:
                    return bool(store.latest(20)) and agent.run(f'Open "{_name(2)}"', f"{site}/links/3").done

            return min(_best_ms(work, count) for _ in range(_TRIES))


def measure() -> Table:
    table = Table(["Work", "N", "At N", "At 10 N", "Growth", "Target"])

    def add(name: str, size: int, usual: float, tenfold: float, most: float) -> None:
        table.add(name, size, usual, tenfold, f"{tenfold / usual:.1f}", target(f"{most}", tenfold <= most * usual))

    with serving(_answer) as site, tempfile.TemporaryDirectory() as home:
        with Agent(home=home, decider="embedded", steps=500, search_url=f"{site}/engine?q={{query}}") as agent:
            agent.run(f'Open "{_name(2)}"', f"{site}/links/3")
            for name, (size, work) in _works(agent, site).items():
                add(name, size, _best_ms(work, size), _best_ms(work, 10 * size), _LINEAR)
        usual, tenfold = (_with_runs_stored(count, Path(home), site) for count in (10_000, 100_000))
        add("A run, with N runs in the store", 10_000, usual, tenfold, _FLAT)
    return table
