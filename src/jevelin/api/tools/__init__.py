"""The tools that agents call, written once for the MCP server and the step commands.

A tool is a function of a session and its arguments (`catalogue.py`). `Sessions` runs each call in its session, in turn
and within the time that a client will wait. Every reply fits a fixed budget (`replies.py`).
"""

from jevelin.api.tools import acting, flows, goals, looking, reading, upkeep
from jevelin.api.tools.catalogue import TOOLS, Tool
from jevelin.api.tools.replies import Approval, Reply
from jevelin.api.tools.session import Caller
from jevelin.api.tools.sessions import Sessions

__all__ = [
    "TOOLS",
    "Approval",
    "Caller",
    "Reply",
    "Sessions",
    "Tool",
    "acting",
    "flows",
    "goals",
    "looking",
    "reading",
    "upkeep",
]
