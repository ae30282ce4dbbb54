"""A desktop notification, through the tool that the system has for it. The text is ours alone, never a page's."""

import asyncio
import contextlib
import subprocess
import sys

_TITLE, _TEXT = "jevelin needs you", "A site asks for a human check. Please answer it in the browser."
_BALLOON = (
    "Add-Type -AssemblyName System.Windows.Forms; $n = New-Object System.Windows.Forms.NotifyIcon;"
    "$n.Icon = [System.Drawing.SystemIcons]::Information; $n.Visible = $true;"
    f"$n.ShowBalloonTip(10000, '{_TITLE}', '{_TEXT}', 'Info')"
)
_COMMANDS = {
    "darwin": ["osascript", "-e", f'display notification "{_TEXT}" with title "{_TITLE}"'],
    "win32": ["powershell", "-NoProfile", "-Command", _BALLOON],
}


async def notify() -> None:
    command = _COMMANDS.get(sys.platform, ["notify-send", _TITLE, _TEXT])
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):  # The window has come forward all the same.
        await asyncio.to_thread(subprocess.run, command, stdin=subprocess.DEVNULL, capture_output=True, timeout=5)
