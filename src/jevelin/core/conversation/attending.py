"""A run with a person beside it: it can be held, it can be made only to look, and its pauses become requests."""

import asyncio
from dataclasses import replace

from jevelin.core.conversation.turn import ApprovalRequest, PersonRequest, Request, ValuesRequest, Wanted
from jevelin.core.goals.goal import Intent
from jevelin.core.language.words import key_set, shorten
from jevelin.core.pages.forms import is_code_field, sign_in_form, takes_payment, words_of
from jevelin.core.pages.human_check import is_an_order, is_part_of_check
from jevelin.core.pages.page import Control, Page
from jevelin.core.ports import Decider, Situation
from jevelin.core.runs.approval import Hide
from jevelin.core.runs.events import Result
from jevelin.core.runs.state import Status
from jevelin.core.runs.stops import Stop
from jevelin.core.secrecy.values import flag_name, is_secret_name, spaced
from jevelin.core.steps.actions import Action, Decision

HELD = "held"
_EXPIRY = key_set("expiry expiration expires exp")


class Attended:
    """Stands between the loop and its decider."""

    def __init__(self, decider: Decider, hold: asyncio.Event, only_looks: bool) -> None:
        self._decider, self._hold, self._only_looks = decider, hold, only_looks
        self.proposed: list[Action] = []

    async def decide(self, situation: Situation) -> Decision:
        if self._only_looks and situation.task.intent is not Intent.ASK:
            return Decision("")
        decision = await self._unless_held(situation)
        self.proposed = [action for plan in decision.plans for action in plan.actions]
        return replace(decision, plans=[], lack=None) if self._only_looks else decision

    def committing(self, result: Result, hide: Hide) -> Action | None:
        """The action that waits for approval."""
        shown = result.commitment.action if result.commitment else None
        return next((action for action in self.proposed if hide(str(action)) == shown), None)

    async def _unless_held(self, situation: Situation) -> Decision:
        """A remote decider can take seconds, which a person who asks for a pause should not wait out."""
        if not self._hold.is_set():
            deciding = asyncio.ensure_future(self._decider.decide(situation))
            held = asyncio.ensure_future(self._hold.wait())
            try:
                await asyncio.wait([deciding, held], return_when=asyncio.FIRST_COMPLETED)
            finally:
                deciding.cancel()
                held.cancel()
            if not self._hold.is_set():
                return deciding.result()
        raise Stop(Status.NEEDS_HUMAN, HELD, "The run was paused.", "")


def request_for(result: Result, page: Page, committing: Action | None) -> Request | None:
    """What a paused run asks of the person, if anything."""
    if commitment := result.commitment:
        target = committing.target if committing else None
        return ApprovalRequest(
            committing.operation.value if committing else "",
            shorten(target.label) if target else commitment.action,
            shorten(target.row) if target else "",
            commitment.page,
            commitment.sends_to,
            commitment.values,
            again=result.reason == "page_changed",
        )
    if result.reason == "human_check":
        shown = [c.label for c in page.controls if is_part_of_check(c)]
        shown += [line.text for line in page.lines if is_an_order(line.text)]
        return PersonRequest("check", list(dict.fromkeys(shown))[:2] or [page.title], page.url)
    if result.missing:
        return _request_for_values(result.missing, page)
    is_at_a_loss = result.reason == "no_useful_action" and not any(step.commits for step in result.steps)
    empty = [f for f in page.fields if is_at_a_loss and f.secret and f.usable and not f.filled]
    if shown_fields := [field for field in empty if takes_payment([field]) or is_code_field(field)]:
        return PersonRequest(_reason(shown_fields, signs_in=False), [f.label for f in shown_fields], page.url)
    return None


def _request_for_values(names: list[str], page: Page) -> Request:
    fields = {flag_name(field.label): field for field in reversed(page.fields) if field.in_reach}
    wanted = {name: fields.get(name) for name in names}
    form = [control for control in sign_in_form(page) if control.takes_text]
    signs_in = bool(form) and all(field is None or field in form for field in wanted.values())
    if not signs_in and (ordinary := [n for n, field in wanted.items() if not _is_personal(n, field, page)]):
        return ValuesRequest([_wanted(name, wanted[name]) for name in ordinary])
    shown = form if signs_in else [field for field in wanted.values() if field]
    shown = shown or [field for field in page.fields if field.secret and field.in_reach]
    return PersonRequest(_reason(shown, signs_in or "password" in names), [f.label for f in shown][:4], page.url)


def _is_personal(name: str, field: Control | None, page: Page) -> bool:
    if field is None:
        return is_secret_name(name)
    # "Card" alone may be a card of any kind; beside a card's number, it is that card's holder or its date.
    beside_a_card = takes_payment([control for control in page.beside(field) if control.secret])
    is_of_the_card = beside_a_card and (takes_payment([field]) or bool(words_of(field) & _EXPIRY))
    return field.secret or is_secret_name(name) or is_of_the_card or "iban" in words_of(field)


def _wanted(name: str, field: Control | None) -> Wanted:
    return Wanted(name, field.label.rstrip(":* "), list(field.options)) if field else Wanted(name, spaced(name), [])


def _reason(fields: list[Control], signs_in: bool) -> str:
    if takes_payment(fields):
        return "payment"
    if any(map(is_code_field, fields)):
        return "code"
    return "login" if signs_in else "secret"
