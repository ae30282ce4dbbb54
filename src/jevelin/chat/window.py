"""One open page of the app. It holds no state of its own, so reloading it or opening another loses nothing."""

import asyncio
import contextlib
from collections import deque
from dataclasses import replace
from importlib.metadata import version

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from jevelin.api import JevelinError
from jevelin.api.chats import Chats, Conversation, Highlight, Pane, Refusal, Turn, View
from jevelin.api.flows import checked_name
from jevelin.chat import commands


class Window:
    def __init__(self, socket: WebSocket, chats: Chats) -> None:
        self._socket, self._chats = socket, chats
        self._conversation: Conversation | None = None
        self._summary: object = None
        self._outbox: deque[str] = deque()
        self._picture = b""
        """Only the latest is kept, so a slow page skips pictures instead of falling behind."""
        self._has_news = asyncio.Event()

    async def serve(self) -> None:
        await self._socket.accept()
        self._chats.listeners.append(self._on_change)
        self._on_change("settings")
        try:
            async with asyncio.TaskGroup() as tasks:
                writer = tasks.create_task(self._write())
                while (message := await self._socket.receive())["type"] == "websocket.receive":
                    if not (command := self._read(message.get("text") or "")):
                        continue
                    # These wait on a provider or a keyring. All others keep their order, as keys must.
                    if isinstance(command, commands.Test | commands.Key):
                        tasks.create_task(self._answer(command))
                    else:
                        await self._answer(command)
                writer.cancel()
        finally:
            self._chats.listeners.remove(self._on_change)
            if self._conversation:
                self._chats.leave(self._conversation, self)

    def _read(self, text: str) -> commands.OnConversation | commands.OnApp | None:
        try:
            return commands.decoder.decode(text)
        except (msgspec.MsgspecError, UnicodeError):
            number = 0
            with contextlib.suppress(msgspec.MsgspecError, UnicodeError):
                number = msgspec.json.decode(text, type=_Numbered).id
            self._post("reply", id=number, error={"code": "unreadable", "detail": ""})
            return None

    async def _write(self) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while await self._has_news.wait():
                self._has_news.clear()
                while self._outbox:
                    await self._socket.send_text(self._outbox.popleft())
                if picture := self._picture:
                    self._picture = b""
                    await self._socket.send_bytes(picture)

    def _post(self, kind: str, **content: object) -> None:
        self._outbox.append(msgspec.json.encode({"type": kind, **content}).decode())
        self._has_news.set()

    def on_frame(self, picture: bytes) -> None:
        self._picture = picture
        self._has_news.set()

    def on_view(self, view: View) -> None:
        self._post("view", view=view)

    def on_highlight(self, highlight: Highlight | None) -> None:
        self._post("highlight", highlight=highlight)

    def on_turn(self, turn: Turn) -> None:
        self._post("turn", turn=turn)

    def _on_change(self, what: str) -> None:
        if what == "settings":
            self._post("settings", settings=self._chats.settings(), version=version("jevelin"))
            return
        self._post("history")
        if (conversation := self._conversation) and self._summary != replace(conversation.summary, updated_at=0):
            self._show(conversation)

    def _show(self, conversation: Conversation) -> None:
        self._summary = replace(conversation.summary, updated_at=0)
        self._post("conversation", summary=conversation.summary, turns=conversation.turns)

    async def _answer(self, command: commands.OnConversation | commands.OnApp) -> None:
        try:
            if isinstance(command, commands.OnApp):
                result = await self._on_app(command)
            elif self._conversation:
                result = await _on_conversation(self._conversation, command)
            else:
                raise Refusal("no_such_conversation")
        except JevelinError as error:
            detail = "" if isinstance(error, Refusal) else error.message
            self._post("reply", id=command.id, error={"code": error.reason, "detail": detail})
        else:
            if command.id:
                self._post("reply", id=command.id, result=result)

    async def _on_app(self, command: commands.OnApp) -> object:
        chats = self._chats
        match command:
            case commands.Open():
                conversation = chats.watch(command.conversation)
                if self._conversation:
                    chats.leave(self._conversation, self)
                self._conversation, self._picture = conversation, b""
                self._show(conversation)
                self.on_view(View())
                conversation.watch(self)
            case commands.History():
                return chats.history(command.query, command.archived, command.limit)
            case commands.Change():
                chats.change(command.conversation, command.title, command.archived)
            case commands.Delete():
                await chats.delete(command.conversation)
            case commands.Export():
                return chats.conversation(command.conversation).turns
            case commands.Flows():
                return [saved.to_dict() for saved in chats.flows.list()]
            case commands.Forget():
                chats.flows.delete(checked_name(command.name))
            case commands.Choose():
                await chats.choose(command.settings)
            case commands.Key():
                await chats.set_key(command.name, command.key)
            case commands.Test():
                await chats.try_connection(command.settings, command.key)
        return None


class _Numbered(msgspec.Struct):
    id: int = 0


async def _on_conversation(conversation: Conversation, command: commands.OnConversation) -> object:
    match command:
        case commands.Send():
            conversation.send(command.text)
        case commands.Approve():
            conversation.approve(command.request)
        case commands.Values():
            conversation.give_values(command.request, command.values)
        case commands.Steer(move="pause" | "drive"):
            conversation.pause(then_drive=command.move == "drive")
        case commands.Steer(move="continue"):
            conversation.carry_on()
        case commands.Steer(move="stop"):
            await conversation.stop()
        case commands.Steer(move="check"):
            conversation.check_again()
        case commands.Go(where="open"):
            await conversation.open(command.address)
        case commands.Go():
            await conversation.go(command.where)
        case commands.Give():
            await conversation.give(command.input)
        case commands.Dialog():
            conversation.answer_dialog(command.accept, command.reply)
        case commands.Keep():
            conversation.save_flow(command.turn, command.name)
        case commands.Replay():
            conversation.replay(command.name, command.values, command.secrets)
        case commands.Fit():
            conversation.fit(Pane(command.width, command.height, command.density))
    return None
