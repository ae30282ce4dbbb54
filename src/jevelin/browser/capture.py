"""A tab's page as HTML or as a picture."""

import base64

from jevelin.browser.tab import Tab

TALLEST = 8000
"""In pixels. Models refuse a larger picture."""


async def html_of(tab: Tab) -> str:
    root = (await tab.send("DOM.getDocument", depth=0))["root"]
    return str((await tab.send("DOM.getOuterHTML", nodeId=root["nodeId"]))["outerHTML"])


async def screenshot(tab: Tab, full_page: bool, format: str) -> bytes:
    area = {}
    if full_page:
        size = (await tab.send("Page.getLayoutMetrics"))["cssContentSize"]
        sides = {side: min(size[side], TALLEST) for side in ("width", "height")}
        area = {"clip": {"x": 0, "y": 0, "scale": 1, **sides}, "captureBeyondViewport": True}
    return base64.b64decode((await tab.send("Page.captureScreenshot", format=format, **area))["data"])
