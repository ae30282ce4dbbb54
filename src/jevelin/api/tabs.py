"""Lists an agent's tabs, and switches to or closes one."""

from dataclasses import dataclass, field

from jevelin.browser.auth import without_credentials
from jevelin.browser.driver import TabDriver
from jevelin.core.errors import UsageError
from jevelin.core.secrecy.secrets import OURS

_ID_LENGTH = 6


@dataclass(slots=True)
class OpenTab:
    id: str = field(metadata=OURS)
    title: str
    url: str
    current: bool


def _id_of(target: str) -> str:
    return "t" + target[:_ID_LENGTH].lower()


async def _target_of(driver: TabDriver, tab: str) -> str:
    targets = {_id_of(about["targetId"]): str(about["targetId"]) for about in await driver.windows.listed()}
    if tab not in targets:
        raise UsageError("There is no such tab.", f"The tabs are: {', '.join(targets)}.")
    return targets[tab]


async def arrange(driver: TabDriver, switch: str, close: str) -> list[OpenTab]:
    windows, closed = driver.windows, ""
    if switch:
        await windows.switch(await _target_of(driver, switch))
    if close:
        closed = await _target_of(driver, close)
        if all(tab.target == closed or tab.closed for tab in windows.tabs):
            raise UsageError("That is the only tab.", "Open another first, or close the whole session.")
        await windows.close(closed)
    return [
        OpenTab(_id_of(target), about["title"], without_credentials(about["url"]), target == driver.tab.target)
        for about in await windows.listed()
        if (target := about["targetId"]) != closed
    ]
