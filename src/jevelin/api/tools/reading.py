"""The tools that read for the caller: `ask`, `extract` and `search`."""

import json
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from jevelin.api.tools.catalogue import Arguments, Count, Query, Texts, tool
from jevelin.api.tools.replies import PAGE_BUDGET, Reply, cut, one_line, pour, size
from jevelin.api.tools.session import Session
from jevelin.core.errors import UsageError
from jevelin.core.goals import asking

if TYPE_CHECKING:
    from jevelin.reading.extraction import Extraction

# A row that no reply could hold is split into these, so that no part of it is out of reach.
_ROW_LENGTH = 550


class Question(msgspec.Struct, forbid_unknown_fields=True):
    text: Query
    options: Texts = []
    levels: Texts = []


class Ask(Arguments):
    questions: Annotated[list[Question], msgspec.Meta(max_length=20)]
    url: str = ""


class Extract(Arguments):
    url: str = ""
    what: Literal["text", "links", "tables", "controls"] | None = None
    schema: dict[str, Any] | None = None
    about: Query | None = None
    pages: int = 1
    offset: Count = 0


class Search(Arguments):
    query: str
    pages: int = 3


def _typed(question: Question) -> asking.Question:
    if question.options and question.levels:
        raise UsageError("A question has both options and levels.", "Give one of them, or neither for yes or no.")
    if question.options:
        return asking.Choice(question.text, question.options)
    return asking.Score(question.text, question.levels) if question.levels else asking.YesNo(question.text)


@tool(Ask, idempotent=True)
async def ask(session: Session, given: Ask) -> Reply:
    """Answer questions about the open page, or go to url first. Each is yes or no, a choice among options, or a score
    on levels from low to high. For an open question use run."""
    numbered = {str(number): _typed(question) for number, question in enumerate(given.questions, 1)}
    answers = await session.agent.ask(numbered, given.url or None)
    session.spent[session.job.id] = answers.usage
    rows = []
    for number, reply in answers.replies.items():
        said = f"{json.dumps(reply.answer, ensure_ascii=False)} (confidence {reply.confidence:.2f})"
        said = "the page does not say" if reply.answer is None else said
        said += f", from: {reply.evidence}" * bool(reply.evidence)
        rows.append(cut(one_line(f"{number}. {said}"), PAGE_BUDGET // len(numbered)))
    return Reply([*answers.notices, "The answers follow, in order."], rows, {"status": "ok"} | answers.to_dict())


def _rows_of(found: "Extraction") -> Iterator[str]:
    for item in found.items:
        if found.kind == "tables":
            rows = [" | ".join(map(str, row)) for row in [item["columns"], *item["rows"]]] + ["(end of table)"]
        elif found.kind in ("text", "lines"):
            rows = [f"{'#' * item.get('level', 0)} {item['text']}".lstrip()]
        else:
            rows = [json.dumps(item, ensure_ascii=False)]
        for row in rows:
            yield from [row] if size(row) <= PAGE_BUDGET else textwrap.wrap(row, _ROW_LENGTH)


@tool(Extract)
async def extract(session: Session, given: Extract) -> Reply:
    """Extract from the open page, or go to url first. Give one of: what (default text), the JSON schema of one record,
    or about, for the lines on a topic. pages follows 'next page'. offset reads on."""
    asked = msgspec.structs.replace(given, offset=0)
    if not (given.offset and session.extracted):
        how: dict[str, Any] = {"what": given.what, "schema": given.schema, "about": given.about, "pages": given.pages}
        session.extracted = asked, await session.agent.extract(given.url or None, **how)
    elif asked not in (session.extracted[0], Extract(session=given.session)):
        raise UsageError("An offset reads on in the last extraction, which was another.", "Leave out the offset.")
    found = session.extracted[1]
    every = list(_rows_of(found))
    rows = pour(every[given.offset :])
    end = given.offset + len(rows)
    head = [f"{len(found.items)} items of {found.kind}, from {len(found.pages)} page{'s' * (len(found.pages) > 1)}."]
    head += ["More pages follow; raise pages to read them."] * found.more + found.notices
    if end < len(every):
        head.append(
            f"Rows {given.offset + 1} to {end} of {len(every)}. Read on with {session.spell('extract', offset=end)}."
        )
    data = {"status": "ok", "kind": found.kind, "items": found.items, "pages": found.pages, "more": found.more}
    return Reply(head, rows, data, extraction=found)


@tool(Search, read_only=True, idempotent=True)
async def search(session: Session, given: Search) -> Reply:
    """Search the web, read the best pages, and quote the answer with its source. The open page is left alone."""
    found = await session.agent.search(given.query, pages=given.pages)
    rows = [f"answer: {found.answer}", f"source: {found.source}"] if found.answer else []
    rows += [
        f"{n}. {hit.title} {hit.url}" + f" : {hit.quote}" * bool(hit.quote) for n, hit in enumerate(found.results, 1)
    ]
    shown = pour(cut(one_line(row), 1500) for row in rows)
    head = [f"{len(found.results)} results." + " None of the pages that were read answers this." * (not found.answer)]
    head += [f"The last {len(rows) - len(shown)} are left out; narrow the query."] * (len(shown) < len(rows))
    return Reply(head, shown, {"status": "ok"} | found.to_dict())
