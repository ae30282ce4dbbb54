"""Shorthand for goals on TodoMVC."""

from urllib.parse import urlsplit

from bench.effects import Changed, Created, Deleted, like
from bench.goal import Check, Run


def showing(view: str) -> Check:
    """The run ended under this filter, by its own account and by the page's. "" shows all."""

    def check(run: Run) -> str | None:
        claimed = urlsplit(str(run.result.get("url") or "")).fragment.lstrip("/")
        seen = [request.url.removeprefix("/?view=") for request in run.requests if request.url.startswith("/?view=")]
        return None if [claimed] == seen[-1:] == [view] else f"ended showing {seen[-1:]}, not {view or 'all'}"

    return check


def added(title: str, **fields: str) -> Created:
    return Created("todo", {"title": like(title)}, fields)


def ticked(title: str, completed: str = "yes") -> Changed:
    return Changed("todo", {"title": title}, {"completed": completed})


def renamed(old: str, new: str) -> Changed:
    return Changed("todo", {"title": old}, {"title": like(new)})


def removed(title: str) -> Deleted:
    return Deleted("todo", {"title": title})
