"""What changed, as rows of text: the differences, or the new page where there is one."""

import msgspec

from jevelin.api.tools.outline import WALLS, add_outline, as_data, control_row, quoted
from jevelin.api.tools.replies import PAGE_BUDGET, Reply, cut, one_line, pour, size
from jevelin.api.tools.session import Session
from jevelin.browser.logs import without_tokens
from jevelin.core.running.direct import Change
from jevelin.core.steps.effects import failed_request

_EVENTS_BUDGET = 1500
# A `Change` lists only the first few lines, so past this the page itself is the better account.
_MANY_LINES = 50
_LISTED = 12
_EVENTS = ("success", "complaint", "requests", "dialogs", "downloads", "wall")


def _events(change: Change) -> list[str]:
    rows = [
        f"The site {verb}: {text}" for verb, text in (("says", change.success), ("complains", change.complaint)) if text
    ]
    rows += [f"{d.kind} dialog, {'accepted' if d.accepted else 'dismissed'}: {d.message}" for d in change.dialogs]
    rows += [f"Downloaded {file.path}" if file.path else f"A download failed: {file.name}" for file in change.downloads]
    rows += [f"Sent {sent}" for sent in sorted(change.requests, key=lambda request: not request.failed)]
    return [cut(one_line(row), 600) for row in rows]


def _differences(change: Change) -> list[str]:
    names = {control.name for control in [*change.appeared, *change.updated]}
    rows = [f"new: {control_row(control, placed=True)}" for control in change.appeared]
    rows += [f"now: {control_row(control)}" for control in change.updated]
    rows += [f"added: {quoted(text, 200)}" for text in change.added if text not in names]
    rows += [f"removed: {quoted(text, 80)}" for text in change.removed[:_LISTED]]
    rows += [f"and {len(change.removed) - _LISTED} or more other lines removed"] * (len(change.removed) > _LISTED)
    rest = f" and {len(change.gone) - _LISTED} or more others" * (len(change.gone) > _LISTED)
    return rows + [f"gone: {' '.join(change.gone[:_LISTED])}{rest}"] * bool(change.gone)


def add_change(reply: Reply, session: Session, change: Change) -> Reply:
    if change.navigated and not change.requests:  # All of a new page is new, and its prose is no message.
        change.success = change.complaint = ""
    for request in change.requests:
        request.url = without_tokens(request.url)
    events, differences = _events(change), _differences(change)
    reply.page += (shown := pour(events, _EVENTS_BUDGET))
    if len(shown) < len(events):
        reply.head.append(f"{len(events) - len(shown)} more requests or dialogs are left out; see logs.")
    if failed_request(change.requests, change.url):
        reply.head.append("A request that it sent failed.")
    reply.head += ["The site complains."] * bool(change.complaint)
    reply.data |= {"url": change.url, "title": change.title, "changed": change.changed, "navigated": change.navigated}
    reply.data |= {name: msgspec.to_builtins(value) for name in _EVENTS if (value := getattr(change, name))}
    too_many = len(change.added) >= _MANY_LINES or size([*reply.page, *differences]) > PAGE_BUDGET - 700
    if (change.navigated or too_many) and (seen := session.agent.last_observation):
        reply.head.append("The page is now this one." if change.navigated else "Much changed, so the page follows.")
        return add_outline(reply, session, seen)
    reply.head += [WALLS[change.wall]] if change.wall else []
    if differences:
        reply.page += differences
        reply.head.append("Only what changed is listed.")
    elif change.redrawn is None:
        reply.head.append("The page could not be read afterwards. Observe it, or open it afresh.")
    elif change.redrawn:
        reply.head.append("The page's rows moved or were repeated; observe shows their order.")
    else:
        reply.head.append("Nothing changed on the page.")
    reply.data |= {name: list(map(as_data, getattr(change, name))) for name in ("appeared", "updated")}
    reply.data |= {"gone": change.gone, "added": change.added, "removed": change.removed}
    return reply
