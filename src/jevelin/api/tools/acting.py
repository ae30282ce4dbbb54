"""The tools that act by ref."""

import re
from dataclasses import asdict, replace
from typing import Any, Literal

import msgspec

from jevelin.api.tools.catalogue import Arguments, Named, Texts, tool
from jevelin.api.tools.changes import add_change
from jevelin.api.tools.outline import quoted
from jevelin.api.tools.replies import Approval, Reply, cut, one_line, pour
from jevelin.api.tools.session import Session
from jevelin.api.verbs import Verbs
from jevelin.core.errors import UsageError
from jevelin.core.running.direct import Change, Order
from jevelin.core.runs.approval import Commitment
from jevelin.core.steps.trail import Outcome


class _AsOrders(Verbs[tuple[Order, ...]]):
    def _carry(self, *orders: Order) -> tuple[Order, ...]:
        return orders


class Open(Arguments):
    url: str


class Interact(Arguments):
    action: Literal[
        "click", "double_click", "right_click", "type", "fill", "select", "check", "uncheck", "press", "scroll",
        "hover", "drag", "upload", "back", "wait", "dialog",
    ]  # fmt: skip
    ref: str = ""
    text: str | None = None
    secret: str = ""
    submit: bool = False
    fields: Named = {}
    onto: str = ""
    files: Texts = []
    accept: bool = False
    approve: bool = False


def commitment_rows(commitment: Commitment) -> list[str]:
    shown = [("action", commitment.action), ("on", commitment.page), ("goes to", commitment.sends_to)]
    rows = [cut(one_line(f"{name}: {text}"), 400) for name, text in [*shown, *commitment.values.items()]]
    kept = pour(rows, 3000)
    return kept + [f"and {len(rows) - len(kept)} more fields"] * (len(kept) < len(rows))


def question_about(rows: list[str]) -> str:
    return "\n".join(["jevelin is about to take this step. Go ahead?", *rows])


def _orders(given: Interact) -> tuple[Order, ...]:
    verbs, ref, text = _AsOrders(), given.ref.strip("[]() "), given.text or ""
    if (given.secret or given.submit) and given.action != "type":
        raise UsageError("Only type takes secret or submit.", "Leave them out.")
    match given.action:
        case "type" | "select" if given.text is None and not given.secret:
            raise UsageError(f"There is no text to {given.action}.", "Give it as text; an empty one clears a field.")
        case "type":
            orders = verbs.type(ref, "" if given.secret else text, secret=given.secret)
            return orders + verbs.press("Enter", ref) * given.submit
        case "fill":
            return verbs.fill(given.fields)
        case "select":
            return verbs.select(ref, text)
        case "check" | "uncheck":
            return verbs.check(ref, given.action == "check")
        case "press":
            return verbs.press(text, ref)
        case "scroll":
            way: Any = text or "down"
            return (
                verbs.scroll(way, ref) if way in ("up", "down", "top", "bottom") else verbs.scroll(ref=ref, until=text)
            )
        case "drag":
            return verbs.drag(ref, given.onto.strip("[]() "))
        case "upload":
            return verbs.upload(ref, *given.files)
        case "back":
            return verbs.back()
        case "wait":
            return verbs.wait(text)
    pointing: tuple[Order, ...] = getattr(verbs, given.action)(ref)
    return pointing


def _awaiting(session: Session, rows: list[str], lead: str, again: Interact) -> Reply:
    arguments = msgspec.to_builtins(msgspec.structs.replace(again, approve=True))
    # The suggested call must not repeat what a form is filled with.
    call = session.spell("interact", **arguments) if again.action != "fill" else "the same call with approve"
    head = [f"{lead} If the user asked for this or agrees to it, go ahead with {call}."]
    data = {"status": "needs_approval", "next_step": call}
    return Reply(head, rows, data, approval=Approval(question_about(rows), "interact", arguments))


def _outcome_of(change: Change) -> Reply:
    """Whatever is quoted may be the page's, so it is left to the marked part of the reply."""
    problem = cut(one_line(change.problem), 400)
    why = re.sub(r'".*"', "…", problem)
    said = f"Done, but {why}." if problem else "Done."
    if change.outcome is Outcome.NOT_EXECUTED:
        said = f"The last part was not done: {why}." if ", then " in change.action else f"Not done: {why}."
    elif change.outcome is Outcome.UNCERTAIN:
        said = f"It is uncertain whether this happened, so look before you repeat it: {why}."
    parts = [cut(one_line(part), 300) for part in change.action.split(", then ")]
    rows = [f"action: {part}" for part in (parts if len(parts) <= 3 else [f"{len(parts) - 1} fields", parts[-1]])]
    data = {"status": change.outcome.value, "action": change.action} | ({"problem": change.problem} if problem else {})
    return Reply([said], rows + [f"problem: {problem}"] * (why != problem), data, failed=bool(problem))


def _reply_to(change: Change, session: Session, given: Interact | None = None) -> Reply:
    if given and change.commitment:
        lead = f"Not done: {change.problem}, as it may send, buy, save or delete."
        pressed = Interact(action="press", ref=given.ref, text="Enter", session=given.session)
        reply = _awaiting(session, commitment_rows(change.commitment), lead, pressed if given.submit else given)
        reply.data["commitment"] = asdict(change.commitment)
        return add_change(reply, session, change) if change.changed else reply
    reply = _outcome_of(change)
    if not (dialog := change.open_dialog):
        return add_change(reply, session, change)
    yes = session.spell("interact", action="dialog", accept=True, text="…" * (dialog.kind == "prompt"))
    no = session.spell("interact", action="dialog")
    reply.head = [f"The action raised a {dialog.kind} dialog. Accept it with {yes}, or dismiss it with {no}."]
    reply.page.append(f"dialog: {cut(quoted(dialog.message, 500), 3000)}")
    reply.data["open_dialog"] = asdict(dialog)
    return reply


@tool(Open)
async def open_(session: Session, given: Open) -> Reply:
    """Go to a URL. Replies with the page, as observe does."""
    change = await session.agent.open(given.url)
    change.navigated |= change.executed and not change.downloads
    return _reply_to(change, session)


@tool(Interact, destructive=True)
async def interact(session: Session, given: Interact) -> Reply:
    """Act on a control by its ref. Replies with what changed, so no observe is needed. text is what to type, the option
    to select, the keys to press (Enter, Control+K), the words to wait for, or where to scroll (up, down, top, bottom,
    or until these words). type takes secret in place of text, and submit to press Enter. fill takes fields, as {ref:
    text, option or true}. drag takes onto, and upload files. dialog answers an open one: accept, and text for a prompt.
    What sends, buys, saves or deletes needs approve: set it only if the user asked for that."""
    agent = session.agent
    if given.action == "dialog":
        dialog = agent.open_dialog
        if dialog and dialog.kind == "confirm" and given.accept and not given.approve:
            rows = [f"accept the site's question {cut(quoted(dialog.message, 500), 3000)}"]
            return _awaiting(session, rows, "Not done: saying yes to the site needs approval.", given)
        accept = given.accept or bool(given.text and dialog and dialog.kind == "prompt")
        return _reply_to(await agent.answer_dialog(accept, given.text or ""), session)
    secrets = {given.secret: session.job.caller.secret(given.secret)} if given.secret else None
    orders = (replace(order, guarded=True, confirm=given.approve) for order in _orders(given))
    return _reply_to(await agent.perform(*orders, secrets=secrets), session, given)
