"""All conversations, their history and their settings: what the chat app is a view of."""

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator, Callable, Coroutine
from dataclasses import asdict
from pathlib import Path
from typing import Any

import filelock

from jevelin.api.conversation import Conversation, Watcher
from jevelin.api.flows import Flows
from jevelin.api.keys import remove_key, store_key
from jevelin.api.preferences import settings_with, shown, try_connection
from jevelin.api.settings import load_settings
from jevelin.api.shared_browser import SharedBrowser
from jevelin.browser.live import Highlight, Pane, View
from jevelin.browser.person import Input
from jevelin.core.conversation.dialogue import Refusal
from jevelin.core.conversation.turn import Turn
from jevelin.core.errors import JevelinError, UsageError
from jevelin.deciders.embedded.encoder import shared_encoder
from jevelin.store.conversations import ConversationStore, Summary

__all__ = ["Chats", "Conversation", "Highlight", "Input", "Pane", "Refusal", "Turn", "View", "opened_chats"]

_IDLE_TABS = 6
_TITLE_LIMIT = 200


class Chats:
    def __init__(self, store: ConversationStore, own_port: int) -> None:
        self._store, self._chosen = store, store.preferences()
        self._browser = SharedBrowser(settings_with(self._chosen), own_port)
        self.flows = Flows(self._browser.settings.home)
        self._open: dict[str, Conversation] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self.listeners: list[Callable[[str], None]] = []
        """Each is told of a change to the `history` or the `settings`."""
        self._in_background(self._warm())

    async def _warm(self) -> None:
        await self._browser.prepare()
        encoder = shared_encoder(self._browser.settings.model_dir)
        with contextlib.suppress(JevelinError):  # The first task says what is wrong.
            await encoder.similarities("ready", ["set"])

    def _in_background(self, chore: Coroutine[Any, Any, None]) -> None:
        self._chores.add(task := asyncio.create_task(chore))
        task.add_done_callback(self._chores.discard)

    def _tell(self, what: str = "history") -> None:
        for listener in self.listeners:
            listener(what)

    def conversation(self, name: str) -> Conversation:
        """An id that is not known yet is a new conversation, which is stored with its first message."""
        if not re.fullmatch(r"[\w-]{8,64}", name, re.ASCII):
            raise Refusal("no_such_conversation")
        if name not in self._open:
            summary = self._store.summary(name) or Summary(name)
            self._open[name] = Conversation(summary, self._store, self._browser, self._tell)
        return self._open[name]

    def watch(self, name: str) -> Conversation:
        """As `conversation`, for one that is about to be shown and may soon need a tab."""
        conversation = self.conversation(name)
        if not conversation.has_tab:
            self._in_background(self._browser.prepare())
        return conversation

    def leave(self, conversation: Conversation, watcher: Watcher) -> None:
        conversation.unwatch(watcher)
        self._in_background(self._close_idle_tabs())

    async def _close_idle_tabs(self) -> None:
        def is_idle(c: Conversation) -> bool:
            return not (c.watchers or c.state.is_working or c.state.is_held)

        self._open = {name: c for name, c in self._open.items() if c.has_tab or not is_idle(c)}
        for conversation in sorted(filter(is_idle, self._open.values()), key=lambda c: -c.used_at)[_IDLE_TABS:]:
            if is_idle(conversation):
                await conversation.close()

    def history(self, query: str, archived: bool, limit: int) -> list[dict[str, object]]:
        states = {name: conversation.state for name, conversation in self._open.items()}
        return [asdict(s) | {"state": states.get(s.id)} for s in self._store.search(query, archived, limit)]

    def change(self, name: str, title: str | None, archived: bool | None) -> None:
        conversation = self.conversation(name)
        summary = conversation.summary
        if not conversation.turns:
            raise Refusal("no_such_conversation")
        if title is not None:
            if not (title := " ".join(title.split())):
                raise Refusal("empty")
            summary.title = title[:_TITLE_LIMIT]
        summary.archived = summary.archived if archived is None else archived
        self._store.save(summary)
        self._tell()

    async def delete(self, name: str) -> None:
        conversation = self.conversation(name)
        await conversation.close()
        self._store.delete(name)
        conversation.summary, conversation.turns = Summary(name), []
        self._tell()

    def settings(self) -> dict[str, object]:
        return shown(self._chosen, self._browser.settings)

    async def choose(self, changes: dict[str, str]) -> None:
        settings = settings_with(chosen := self._chosen | changes)
        other_profile = settings.profile != self._browser.settings.profile
        if other_profile and any(c.state.is_working or c.state.is_held for c in self._open.values()):
            raise Refusal("profile_busy")
        self._store.save_preferences(changes)
        self._chosen, self._browser.settings = chosen, settings
        if other_profile:
            await self._close_browser()
        self._tell("settings")

    async def try_connection(self, changes: dict[str, str], key: str) -> None:
        await try_connection(settings_with(self._chosen | changes), key)

    async def set_key(self, name: str, key: str | None) -> None:
        await (asyncio.to_thread(remove_key, name) if key is None else asyncio.to_thread(store_key, name, key))
        await self.choose({})

    async def _close_browser(self) -> None:
        for conversation in list(self._open.values()):
            await conversation.close()
        await self._browser.close()

    async def aclose(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await self._close_browser()


@contextlib.asynccontextmanager
async def opened_chats(own_port: int) -> AsyncIterator[Chats]:
    """`own_port` is where the app is served, which its browser is kept from."""
    home = Path(load_settings().home)
    with contextlib.closing(ConversationStore(home)) as store:
        lock = filelock.FileLock(home / "chat.lock", blocking=False, mode=0o600)
        try:
            lock.acquire()
        except filelock.Timeout:
            advice = "Use its window or close it, or set JEVELIN_HOME to another folder."
            raise UsageError("Another chat is already running with this history.", advice) from None
        try:
            async with contextlib.aclosing(chats := Chats(store, own_port)):
                yield chats
        finally:
            lock.release()
