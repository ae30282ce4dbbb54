"""The chat's conversations and preferences, beside the runs that they made."""

import time
import unicodedata
from dataclasses import dataclass
from typing import Any

import msgspec

from jevelin.core.conversation.turn import Turn, TurnState
from jevelin.store.faults import decoding
from jevelin.store.runs import RunStore

_COLUMNS = "id, title, url, archived, updated_at"
_SEARCH_WORDS = 12
_ACCENTS = dict.fromkeys(range(0x300, 0x370))


@dataclass
class Summary:
    id: str
    title: str = ""
    url: str = ""
    """Where its tab can safely be opened again."""
    archived: bool = False
    updated_at: float = 0.0


@dataclass(slots=True)
class _PastTurn(Turn):
    request: None = None


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKD", text.casefold()).translate(_ACCENTS)


def _words(turn: Turn) -> str:
    end = turn.conclusion
    said = [end.answer, *(finding.evidence for finding in end.findings)] if end else []
    return _folded("\n".join([turn.text, *turn.given.values(), *said]))


class ConversationStore(RunStore):
    def _execute(self, statement: str, *arguments: object) -> list[Any]:
        with self._faults():
            return self._database.execute(statement, arguments).fetchall()

    def summary(self, conversation: str) -> Summary | None:
        return next(iter(self._summaries("id = ?", conversation)), None)

    def _summaries(self, where: str, *arguments: object) -> list[Summary]:
        rows = self._execute(f"SELECT {_COLUMNS} FROM conversations WHERE {where}", *arguments)
        return [Summary(id, title, url, bool(archived), at) for id, title, url, archived, at in rows]

    def search(self, query: str, archived: bool, limit: int) -> list[Summary]:
        """The latest that hold every word, whatever its case and accents. Any words also search the archive."""
        words = _folded(query).split()[:_SEARCH_WORDS]
        tests = ["instr(words, ?)"] * len(words) + ([] if words and not archived else [f"archived = {archived:d}"])
        return self._summaries(f"{' AND '.join(tests)} ORDER BY updated_at DESC LIMIT ?", *words, limit)

    def turns(self, conversation: str) -> list[Turn]:
        """As a new process finds them: with no run behind them, so nothing to reply to or to check."""
        rows = self._execute("SELECT turn FROM turns WHERE conversation_id = ? ORDER BY number", conversation)
        gone = {"request": None, "can_check": False}
        with decoding(self._path):
            turns: list[Turn] = [msgspec.convert(msgspec.json.decode(text) | gone, _PastTurn) for (text,) in rows]
        for turn in turns:
            if turn.state.is_working or turn.state.is_held:
                turn.state = TurnState.FINISHED if turn.conclusion else TurnState.INTERRUPTED
        return turns

    def save(self, summary: Summary, turn: Turn | None = None) -> None:
        summary.updated_at = time.time() if turn else summary.updated_at
        with self._faults(), self._database:
            self._execute("BEGIN IMMEDIATE")
            self._execute(
                f"INSERT INTO conversations ({_COLUMNS}) VALUES (?1, ?2, ?3, ?4, ?5)"
                " ON CONFLICT (id) DO UPDATE SET title = ?2, url = ?3, archived = ?4, updated_at = ?5",
                *(summary.id, summary.title, summary.url, summary.archived, summary.updated_at),
            )
            if turn:
                row = (summary.id, turn.number, _words(turn), msgspec.json.encode(turn).decode())
                self._execute("INSERT OR REPLACE INTO turns VALUES (?, ?, ?, ?)", *row)
            self._execute(
                "UPDATE conversations SET words = ?2 || char(10)"
                " || coalesce((SELECT group_concat(words, char(10)) FROM turns WHERE conversation_id = ?1), '')"
                " WHERE id = ?1",
                *(summary.id, _folded(summary.title)),
            )

    def delete(self, conversation: str) -> None:
        """With its runs and their journal, and with no copy left in the write-ahead log."""
        runs = "SELECT value FROM turns, json_each(turn, '$.runs') WHERE conversation_id = ?"
        with self._faults(), self._database:
            self._execute("BEGIN IMMEDIATE")
            self._execute(f"DELETE FROM journal WHERE run_id IN ({runs})", conversation)
            self._execute(f"DELETE FROM runs WHERE id IN ({runs})", conversation)
            self._execute("DELETE FROM turns WHERE conversation_id = ?", conversation)
            self._execute("DELETE FROM conversations WHERE id = ?", conversation)
        self._execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def retire(self, run_id: str) -> None:
        """A run that the chat has left can never be resumed, so its values go. A done one keeps a flow's."""
        self._execute(
            "UPDATE runs SET status = iif(status LIKE 'needs%', 'stuck', status),"
            " state = json_set(state, '$.visit', NULL, '$.values', json('[]'), '$.route', json('[]'))"
            " WHERE id = ? AND status != 'done'",
            run_id,
        )

    def preferences(self) -> dict[str, str]:
        return dict(self._execute("SELECT name, value FROM preferences"))

    def save_preferences(self, chosen: dict[str, str]) -> None:
        for name, value in chosen.items():
            self._execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", name, value)
