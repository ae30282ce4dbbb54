"""Puts a commitment to the user through the client's own prompt, where the client has one.

Before 2026-07-28 a server asks in the middle of the call. Since then it ends the call with its question, and the
client makes the call again with the answer.
"""

import asyncio
import secrets
import time
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from jevelin.api.tools import Caller, Reply, Sessions

_PROMPTS = types.ClientCapabilities(elicitation=types.ElicitationCapability(form=types.FormElicitationCapability()))
_NO_FIELDS: dict[str, Any] = {"type": "object", "properties": {}}
_KEY = "approval"
_OPEN_QUESTIONS = 100
_DECLINED = "The user was asked and said no, so it was not done. Do not approve it yourself."


class Approver:
    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._asked: dict[str, Reply] = {}
        """By a token that cannot be guessed and works once, so that an answer covers only what was shown."""

    async def call(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams, caller: Caller
    ) -> Reply | types.InputRequiredResult:
        deadline = self._sessions.deadline()
        if params.request_state is None:
            reply = await self._sessions.call(params.name, params.arguments or {}, caller, deadline)
            answer = None
        elif params.request_state in self._asked:
            reply, answer = self._asked.pop(params.request_state), (params.input_responses or {}).get(_KEY)
        else:
            raise MCPError(types.INVALID_PARAMS, "That question is no longer open. Make the call again.")
        while reply.approval and context.session.check_client_capability(_PROMPTS):
            if answer is None and context.protocol_version in MODERN_PROTOCOL_VERSIONS:
                return self._ask_by_ending(reply, reply.approval.question)
            answer = answer or await _ask_meanwhile(context, reply.approval.question, deadline)
            action = answer.action if isinstance(answer, types.ElicitResult) else "cancel"
            if action != "accept":
                return reply.tell(_DECLINED) if action == "decline" else reply
            reply = await self._sessions.call(reply.approval.tool, reply.approval.arguments, caller, deadline)
            answer = None
        return reply

    def _ask_by_ending(self, reply: Reply, question: str) -> types.InputRequiredResult:
        token = secrets.token_urlsafe()
        self._asked = dict([*self._asked.items(), (token, reply)][-_OPEN_QUESTIONS:])
        request = types.ElicitRequest(
            params=types.ElicitRequestFormParams(message=question, requested_schema=_NO_FIELDS)
        )
        return types.InputRequiredResult(input_requests={_KEY: request}, request_state=token)


async def _ask_meanwhile(context: ServerRequestContext[Any], question: str, deadline: float) -> types.ElicitResult:
    """With no answer in time, the call ends as it would for a client with no prompt."""
    try:
        async with asyncio.timeout(deadline - time.monotonic()):
            return await context.session.elicit_form(question, _NO_FIELDS, context.request_id)
    except (TimeoutError, MCPError):
        return types.ElicitResult(action="cancel")
