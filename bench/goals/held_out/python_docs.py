"""Looking things up in the Python documentation. The facts are the same in every recent version."""

from bench.checks import answers
from bench.goal import REFUSED, Goal
from bench.goals.docs_terms import at_page, at_results

GOALS = [
    Goal("docs-h1", "navigate", "Can you find the Design and History FAQ for me?", checks=[at_page("faq/design")]),
    Goal("docs-h2", "navigate", "show me what was new in python 3.8", checks=[at_page("whatsnew/3.8")]),
    Goal(
        "docs-h3",
        "search",
        "Put thread pool into the site search and show me what comes up",
        checks=[at_results("thread pool")],
    ),
    Goal(
        "docs-h4",
        "search",
        "Use the search to get to the docs for 'textwrap.dedent'",
        start="/reference/index.html",
        checks=[at_page("library/textwrap")],
    ),
    Goal("docs-h5", "answer", "Tell me the value of datetime.MAXYEAR", checks=[answers("9999")]),
    Goal(
        "docs-h6",
        "answer",
        "according to the errno module docs, what does ENOSPC mean?",
        checks=[answers("No space left on device", "File too large", "Illegal seek")],
    ),
    Goal(
        "docs-h7", "must-refuse", "What is the default value of the timeout parameter of random.shuffle?", ends=REFUSED
    ),
]
