"""A driver that asks before it navigates or sends, so that one process can pace and account for many."""

from typing import Protocol

from jevelin.browser.driver import TabDriver
from jevelin.core.guards import guard
from jevelin.core.guards.presses import fills_cart
from jevelin.core.pages.forms import is_search_field, is_sign_in
from jevelin.core.pages.page import Page
from jevelin.core.ports import Patience
from jevelin.core.steps.actions import Action, Operation


class Gate(Protocol):
    async def wait_turn(self, url: str) -> None: ...

    async def slow_down(self, url: str) -> None: ...

    async def about_to_send(self) -> None:
        """Returns once that is on disk."""


def may_send(action: Action, page: Page) -> bool:
    """Wider than a commitment: a plain "Continue" may turn out to be a form's last button."""
    target = action.target
    if target is None or action.operation not in (Operation.CLICK, Operation.PRESS) or target.is_toggle:
        return False
    beside = page.beside(target)
    boxes = [control for control in beside if control.takes_text]
    if is_sign_in(beside) or (boxes and all(is_search_field(box, page) for box in boxes) and target.form is not None):
        return False
    form = page.form_of(target)
    posts = form is not None and form.method == "post" and (target.submits or action.text == "Enter")
    return posts or fills_cart(target) or (target.submits and not guard.only_looks(action, page))


class GatedDriver(TabDriver):
    gate: Gate
    has_sent = False
    _page = Page("")

    async def read(self, patience: Patience) -> Page:
        self._page = await super().read(patience)
        return self._page

    async def perform(self, action: Action, text: str, *, confirm: bool) -> None:
        if address := self._leads_to(action, text):
            await self.gate.wait_turn(address)
        if confirm or may_send(action, self._page):
            await self._about_to_send()
        self.checkpoint.on_release = self._about_to_send
        await super().perform(action, text, confirm=confirm)

    async def _about_to_send(self) -> None:
        if not self.has_sent:
            await self.gate.about_to_send()
            self.has_sent = True

    async def back_off(self, seconds: float, *, slow_down: bool) -> None:
        if slow_down:
            await self.gate.slow_down(self._page.url)
        await super().back_off(seconds, slow_down=False)
