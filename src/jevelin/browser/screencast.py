"""Pictures of a tab as it changes, and the size at which it is drawn."""

import asyncio
import base64
from collections.abc import Callable

from jevelin.browser.connection import Json
from jevelin.browser.tab import Tab

_QUALITY = 85


class Screencast:
    def __init__(self, on_frame: Callable[[bytes], None]) -> None:
        self._on_frame = on_frame
        self._tab: Tab | None = None
        self._widest = 0
        self.latest = b""
        """A JPEG. A page that stands still sends no other."""
        self.width, self.height = 1, 1
        """Of the latest picture, in the page's pixels."""

    def show(self, tab: Tab | None, widest: int) -> None:
        """`widest` is in the viewer's own pixels. Any more would only cost time."""
        if (tab, widest) == (self._tab, self._widest):
            return
        if self._tab:
            self._tab.send("Page.stopScreencast")
        self._tab, self._widest = tab, widest
        if tab:
            tab.send("Page.bringToFront")
            # Without the last one, a burst of changes could end on a picture that was skipped.
            tab.send("Page.startScreencast", format="jpeg", quality=_QUALITY, maxWidth=widest, sendLastFrame=True)

    def restart(self) -> None:
        """The browser refuses to start one while a tab is between two documents."""
        tab, self._tab = self._tab, None
        self.show(tab, self._widest)

    def on_frame(self, tab: Tab, params: Json) -> None:
        tab.send("Page.screencastFrameAck", sessionId=params["sessionId"])
        if tab is self._tab:
            self.width, self.height = params["metadata"]["deviceWidth"], params["metadata"]["deviceHeight"]
            self.latest = base64.b64decode(params["data"])
            self._on_frame(self.latest)


def resize(tab: Tab, width: int, height: int) -> asyncio.Future[Json]:
    return tab.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
