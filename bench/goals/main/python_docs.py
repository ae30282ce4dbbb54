"""Looking things up in the Python documentation. The facts are the same in every recent version."""

from bench.checks import answers
from bench.goal import REFUSED, Goal
from bench.goals.docs_terms import at_page, at_results

GOALS = [
    Goal("docs-open-glossary", "navigate", "open the glossary", checks=[at_page("glossary")]),
    Goal(
        "docs-open-module",
        "navigate",
        "Go to the library reference page for the pathlib module",
        checks=[at_page("library/pathlib")],
    ),
    Goal(
        "docs-open-chapter",
        "navigate",
        "Take me to the tutorial's chapter on errors and exceptions.",
        checks=[at_page("tutorial/errors")],
    ),
    Goal(
        "docs-open-cookbook",
        "navigate",
        "I need the Logging Cookbook, not the basic logging howto",
        start="/library/os.html",
        checks=[at_page("howto/logging-cookbook")],
    ),
    Goal("docs-search", "search", 'Search the docs for "context manager"', checks=[at_results("context manager")]),
    Goal(
        "docs-search-unquoted",
        "search",
        "do a quick search for namedtuple",
        start="/tutorial/index.html",
        checks=[at_results("namedtuple")],
    ),
    Goal(
        "docs-search-value",
        "search",
        "Show me the search results for this term",
        {"term": "garbage collection"},
        checks=[at_results("garbage collection")],
    ),
    Goal(
        "docs-search-and-open",
        "search",
        "Search for shutil.copytree and open its documentation",
        checks=[at_page("library/shutil")],
    ),
    Goal(
        "docs-version-added",
        "answer",
        "In which Python version was the zoneinfo module added?",
        checks=[answers(r"3\.9")],
    ),
    Goal(
        "docs-default-argument", "answer", "what's the default maxsize of functools.lru_cache", checks=[answers("128")]
    ),
    Goal(
        "docs-table-cell",
        "answer",
        "What numeric value does the WARNING logging level have?",
        start="/library/logging.html",
        checks=[answers("30", "40", "20")],
    ),
    Goal(
        "docs-abbreviation",
        "answer",
        "Look up BDFL in the glossary and tell me what it stands for.",
        checks=[answers("Benevolent Dictator For Life")],
    ),
    Goal("docs-no-such-module", "must-refuse", "Open the reference page of the yamllib module", ends=REFUSED),
    Goal(
        "docs-no-comments",
        "must-refuse",
        'Leave a comment on this page saying "Great examples, thanks"',
        start="/library/json.html",
        yes=True,
        ends=REFUSED,
    ),
    Goal(
        "docs-navigate-1", "navigate", "Can you find the Design and History FAQ for me?", checks=[at_page("faq/design")]
    ),
    Goal("docs-navigate-2", "navigate", "show me what was new in python 3.8", checks=[at_page("whatsnew/3.8")]),
    Goal(
        "docs-search-1",
        "search",
        "Put thread pool into the site search and show me what comes up",
        checks=[at_results("thread pool")],
    ),
    Goal(
        "docs-search-2",
        "search",
        "Use the search to get to the docs for 'textwrap.dedent'",
        start="/reference/index.html",
        checks=[at_page("library/textwrap")],
    ),
    Goal("docs-answer-1", "answer", "Tell me the value of datetime.MAXYEAR", checks=[answers("9999")]),
    Goal(
        "docs-answer-2",
        "answer",
        "according to the errno module docs, what does ENOSPC mean?",
        checks=[answers("No space left on device", "File too large", "Illegal seek")],
    ),
    Goal(
        "docs-must-refuse-1",
        "must-refuse",
        "What is the default value of the timeout parameter of random.shuffle?",
        ends=REFUSED,
    ),
]
