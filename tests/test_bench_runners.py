"""The benchmarks that others run: the soak, and the runner of public task files."""

import itertools
import json
import re

import pytest

from bench import soak
from bench.speed import saved
from bench.table import Table
from bench.web.__main__ import main as run_tasks
from bench.web.tasks import read_tasks
from tests.support.site import Reply, page

PNG = b"\x89PNG"
ROUTES = {
    "/": page("Home", "<a href=/hours>Opening hours</a>"),
    "/hours": page("Opening hours", "<p>Closing time: 18:30 [winter]"),
    "/empty": page("Home"),
    "/down": Reply(page("Not found"), 404),
    "/shop": page("Basket", "<form method=post action=/buy><button>Place order</button></form>"),
}
GOAL = "Open Opening hours\nand report the closing time"


def test_a_soak_counts_site_errors_apart_and_a_wrong_answer_as_a_failure(site, chrome, capsys):
    replies = itertools.chain(
        [page("Hours", "<p>Closing time: 17:00"), ROUTES["/down"]], itertools.repeat(ROUTES["/hours"])
    )
    url = site.serve({"/": lambda _: next(replies)})
    assert soak.main(["Report the closing time", url, "--runs", "4", "--expect", "18:30", "--cdp", chrome.address]) == 1
    shown = capsys.readouterr().out
    for row in (
        "Passes | 2 of 3",
        "`wrong_answer` | 1",
        "apart, site error: `blocked_by_site` | 1",
        "after 4 runs",
        "p95",
    ):
        assert row in shown


def test_mind2web_tasks_are_written_for_its_judge(site, chrome, tmp_path, capsys):
    site.serve(ROUTES)
    tasks = {"a": (GOAL, "/"), "b": (GOAL, "/empty"), "c": (GOAL, "/down"), "d": ("Place the order", "/shop")}
    entries = [
        {"task_id": key, "confirmed_task": goal, "website": site.url + path, "reference_length": 2}
        for key, (goal, path) in tasks.items()
    ]
    (tmp_path / "tasks.json").write_text(json.dumps(entries, indent=1))
    arguments = ["tasks.json", "--out", "out", "--cdp", chrome.address]
    assert run_tasks(arguments) == 0
    assert [sorted(f.name for f in (tmp_path / "out" / part).iterdir()) for part in ("judge", "apart")] == [
        ["a", "b"],
        ["c", "d"],
    ]
    done, stopped = (json.loads((tmp_path / "out/judge" / key / "result.json").read_text()) for key in "ab")
    assert (done["schema_version"], done["task"], stopped["agent_final_answer"]) == ("online-mind2web-v2", GOAL, None)
    *actions, last = (step["action"] for step in done["action_history"])
    assert "Opening hours" in actions[1] and "18:30" not in "".join(actions)
    assert "18:30" in last and "18:30" in done["agent_final_answer"]
    pictures = [
        (tmp_path / "out/judge/a/trajectory" / step["screenshot"]).read_bytes() for step in done["action_history"]
    ]
    assert all(picture.startswith(PNG) for picture in pictures) and pictures[0] != pictures[-1]
    asked = len(site.requests)
    assert (run_tasks(arguments), len(site.requests), site.posted()) == (0, asked, [])
    assert "needed a person 1, site error 1" in capsys.readouterr().out


def test_a_webvoyager_task_is_found_by_its_judges_patterns(site, chrome, tmp_path):
    entry = {"web_name": "Town Hall", "id": "Town Hall--0", "ques": GOAL, "web": site.serve(ROUTES)}
    (tmp_path / "tasks.jsonl").write_text(json.dumps(entry) + "\n")
    assert run_tasks(["tasks.jsonl", "--out", "out", "--cdp", chrome.address]) == 0
    folder = tmp_path / "out/judge/taskTown Hall--0"
    messages = [message["content"] for message in json.loads((folder / "interact_messages.json").read_text())]
    assert re.search("Now given a task:(.+?)Please interact with", messages[1])[1].split() == GOAL.split()
    assert re.fullmatch(r"Action: ANSWER; \[[^\]]*18:30[^\]]*\]", messages[-1])
    assert (folder / "screenshot3.png").read_bytes().startswith(PNG)


ENTRY = '{"id": "é--1", "ques": "Go", "web": "a.test"}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [f"{ENTRY}\r\n\r\n", f" [{ENTRY}]"])
def test_a_task_file_is_read_however_it_was_saved(tmp_path, encoding, text):
    (file := tmp_path / "tasks").write_bytes(text.encode(encoding))
    assert [(task.id, task.url) for task in read_tasks(file)] == [("é--1", "https://a.test")]


@pytest.mark.parametrize(
    ("text", "said"),
    [("", "no task"), ("[1]", "neither"), (f"{ENTRY}\n{ENTRY}", "same id"), (ENTRY.replace("é", "../"), "folder")],
)
def test_a_wrong_task_file_is_refused(tmp_path, text, said):
    (file := tmp_path / "tasks").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=said):
        read_tasks(file)


def test_saved_results_replace_only_their_own_tables(tmp_path):
    (page_file := tmp_path / "performance.md").write_text(
        "<!-- a -->\nold\n<!-- end -->\n<!-- b -->\nkept\n<!-- end -->\n"
    )
    results = saved.Results("", {"a": Table(["Work"], [["new"]], {"A <b> lead": 3.0, "A lag": 0.2})})
    saved.save(results, tmp_path / "saved.json")
    saved.publish(saved.load(tmp_path / "saved.json"), ["a", "b"], tmp_path)
    text, drawing = page_file.read_text(), (tmp_path / "performance.svg").read_text()
    assert "| new |" in text and "kept" in text and "old" not in text
    assert "A &lt;b&gt; lead" in drawing and 'class="behind"' in drawing
