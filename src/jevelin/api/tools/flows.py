"""The tool that keeps and replays flows."""

from typing import Literal

from jevelin.api.flows import Flows, checked_name, outline_of
from jevelin.api.tools.catalogue import Arguments, Named, Texts, tool
from jevelin.api.tools.goals import Replay, run
from jevelin.api.tools.replies import Reply, cut, one_line, pour
from jevelin.api.tools.session import Session
from jevelin.core.errors import UsageError


class Flow(Arguments, kw_only=True):
    action: Literal["list", "save", "show", "replay", "delete"]
    name: str = ""
    run_id: str = ""
    url: str = ""
    values: Named = {}
    secrets: Texts = []
    approve: bool = False


@tool(Flow, destructive=True)
async def flow(session: Session, given: Flow) -> Reply:
    """Repeat a run with no model. save keeps a done run (run_id) under a name; replay runs it with other values, and
    replies as run does."""
    flows = Flows(session.agent.settings.home)
    if given.action == "list":
        saved = flows.list()
        return _listed(f"Flows saved: {len(saved)}.", [str(one) for one in saved])
    name = checked_name(given.name)
    if given.action == "replay":
        shared = {field: getattr(given, field) for field in ("session", "url", "values", "secrets", "approve")}
        return await run(session, Replay(flow=name, **shared))
    if given.action == "delete":
        flows.delete(name)
        return _listed(f"The flow {name} is deleted.", [])
    if given.action == "show":
        return _listed(f"The flow {name}.", outline_of(flows.load(name)))
    if not given.run_id:  # The latest run may be another client's.
        raise UsageError("There is no run to save.", "Give the run_id of a run that is done.")
    return _listed(f"Saved as the flow {name}.", outline_of(flows.save(name, given.run_id)))


def _listed(said: str, lines: list[str]) -> Reply:
    rows = pour(cut(one_line(line), 400) for line in lines)
    more = f" {len(lines) - len(rows)} lines are left out." * (len(rows) < len(lines))
    return Reply([said + more], rows, {"status": "ok"})
