"""`jevelin ask`, `jevelin extract` and `jevelin search`."""

import json as jsonlib
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from jevelin.cli.calls import Call, has_resident
from jevelin.cli.options import Cdp, Deciders, Flag, Headed, Json, Profile, Texts
from jevelin.relay import default_session

if TYPE_CHECKING:
    from jevelin.api import Agent, Question

Address = Annotated[str | None, Parameter(name="URL", help="The page. With --cdp it defaults to the open tab.")]
Format = Literal["json", "markdown", "csv"]
_FORMATS: dict[str, Format] = {".json": "json", ".csv": "csv"}


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Browser:
    cdp: Cdp = None
    headed: Headed = False
    profile: Profile = None
    timeout: float | None = None
    """The most seconds to wait for a page (default: 60)."""
    session: str | None = None
    """Use the resident browser of this name. With no address, an open default session is used unasked."""


def _agent(browser: Browser | None, **settings: Any) -> "Agent":
    from jevelin.api import Agent

    flags = {name: given for name, given in vars(browser or Browser()).items() if given is not False}
    del flags["session"]
    return Agent(**flags, **settings)


def _in_session(browser: Browser | None, has_address: bool, tool: str, as_json: bool, **settings: Any) -> Call | None:
    """The call to make, if the command is meant for a resident browser."""
    settings |= vars(browser or Browser())
    session = settings.pop("session")
    if not (session or has_address or settings["cdp"]) and has_resident(default_session()):
        session = default_session()
    return Call(tool, {}, session, as_json, settings) if session else None


def _questions(yes_no: list[str], choices: list[str], scores: list[str]) -> "dict[str, Question]":
    from jevelin.api import Choice, Score, UsageError, YesNo

    questions: list[Question] = [YesNo(text) for text in yes_no]
    for kind, texts in ((Choice, choices), (Score, scores)):
        for text in texts:
            if not (parts := re.fullmatch(r"(?s)([^|]+[?:])\s+([^|]*\|.*)", text)):
                raise UsageError("A question has no options.", 'Give them as in "Which colour is it? red|green".')
            questions.append(kind(parts[1], [option.strip() for option in parts[2].split("|")]))
    if not questions or len({question.text for question in questions}) < len(questions):
        raise UsageError("There is no question, or one was given twice.", "Use --yes-no, --choice or --score.")
    return {question.text: question for question in questions}


def ask(
    address: Address = None,
    /,
    *,
    yes_no: Texts = None,
    choice: Texts = None,
    score: Texts = None,
    json: Json = False,
    decider: Deciders = None,
    browser: Browser | None = None,
) -> int | Call:
    """Answer typed questions about a page, without acting on it. Repeat a flag for more questions.

    Parameters
    ----------
    yes_no
        A question, as in "Is it in stock?".
    choice
        A question and its options, as in "Which colour is it? red|green|blue".
    score
        A question and its levels from low to high, as in "How urgent is it? low|medium|high".
    decider
        Who answers (default: auto, which is Jev if there is a key).
    """
    from jevelin.cli.display import say

    questions = _questions(yes_no or [], choice or [], score or [])
    if call := _in_session(browser, bool(address), "ask", json, decider=decider):
        call.arguments = {"url": address, "questions": list(map(vars, questions.values()))}
        return call
    with _agent(browser, decider=decider) as agent:
        answers = agent.ask(questions, address)
    for notice in answers.notices:
        say(f"jevelin: {notice}", "yellow", stderr=True)
    if json:
        print(jsonlib.dumps(answers.to_dict()))
        return 0
    for text, reply in answers.replies.items():
        answer = ("yes" if reply.answer else "no") if isinstance(reply.answer, bool) else reply.answer
        say(f"{text} " + ("(the page does not say)" if answer is None else f"{answer} ({reply.confidence:.2f})"))
        if reply.evidence:
            say(f"  {reply.evidence}", "dim")
    return 0


def _schema_in(file: Path) -> Any:
    from jevelin.api import UsageError
    from jevelin.api.settings import small_file

    try:
        return jsonlib.loads(small_file(file))
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"The schema cannot be read: {error}.", "Give the path of a JSON file.") from None


def extract(
    address: Address = None,
    /,
    *,
    what: Literal["text", "links", "tables", "controls"] | None = None,
    schema: Path | None = None,
    about: Annotated[str | None, Parameter(name=["--about", "--extract"])] = None,
    pages: int = 1,
    offset: int = 0,
    format: Format | None = None,
    json: Flag = False,
    out: Path | None = None,
    browser: Browser | None = None,
) -> int | Call:
    """Extract a page's main text, links, tables, controls or records. Exits with 1 if there are none.

    Parameters
    ----------
    what
        The part to extract (default: text).
    schema
        A file with the JSON schema of one record. Extracts such records.
    about
        Extract the lines that are about this, verbatim.
    pages
        Follow "next page" until this many pages are read.
    offset
        In a session, read on from this row. With --format or --out, nothing is left out.
    format
        Defaults to the ending of --out, and otherwise to markdown.
    json
        Short for --format json.
    out
        Write to this file, and not to standard output.
    """
    from jevelin.api import UsageError

    if out and (out.is_dir() or not out.parent.is_dir()):
        raise UsageError(f"{out} cannot be written.", "Give a file in a folder that exists.")
    wanted = _schema_in(schema) if schema else None
    in_full = bool(format or out)
    format = format or ("json" if json else _FORMATS.get(out.suffix.lower() if out else "", "markdown"))
    if call := _in_session(browser, bool(address), "extract", json):
        call.arguments = {"url": address, "what": what, "schema": wanted, "about": about}
        call.arguments |= {"pages": pages, "offset": offset}
        call.out, call.format = out, format if in_full else ""
        return call
    if offset:
        raise UsageError("An offset reads on in a session's last extraction.", "Give --session, or leave it out.")
    with _agent(browser) as agent:
        found = agent.extract(address, what=what, schema=wanted, about=about, pages=pages)
    text = getattr(found, f"to_{format}")()
    try:
        (out.write_bytes if out else sys.stdout.buffer.write)(text.encode(errors="replace"))
    except OSError as error:
        raise UsageError(f"The output cannot be written: {error}.", "Choose another file with --out.") from None
    for notice in found.notices:
        print(f"jevelin: {notice}", file=sys.stderr)
    if not found.items or (found.more and pages > 1):
        said = f"More pages follow the {len(found.pages)} read." if found.items else "The page has nothing of the kind."
        print(f"jevelin: {said}", file=sys.stderr)
    return int(not found.items)


def search(query: str, /, *, pages: int = 3, json: Json = False, browser: Browser | None = None) -> int | Call:
    """Search the web, read the best pages, and quote the answer with its source. Exits with 1 if none has it.

    Parameters
    ----------
    query
        What to find out.
    pages
        How many of the results to read.
    """
    from jevelin.cli.display import say

    if call := _in_session(browser, True, "search", json):
        call.arguments = {"query": query, "pages": pages}
        return call
    with _agent(browser) as agent:
        found = agent.search(query, pages=pages)
    if json:
        print(jsonlib.dumps(found.to_dict()))
    else:
        say(found.answer or "None of the pages that were read answers this.", "bold")
        say(f"source: {found.source}" if found.source else "")
        for number, hit in enumerate(found.results, 1):
            say(f"{number:>3}  {hit.title}  {hit.url}", "dim")
    return int(not (found.answer or (found.results and not pages)))
