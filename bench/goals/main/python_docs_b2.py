"""More look-ups in the Python documentation: the second batch."""

from bench.checks import answers
from bench.goal import REFUSED, Goal
from bench.goals.docs_terms import at_page, at_results

GOALS = [
    Goal("docs-b2-csv", "navigate", "csv module docs", checks=[at_page("library/csv")]),
    Goal(
        "docs-b2-regex-howto",
        "navigate",
        "I keep forgetting how regexes work, pull up the howto on them",
        checks=[at_page("howto/regex")],
    ),
    Goal(
        "docs-b2-next",
        "navigate",
        "next chapter",
        start="/tutorial/controlflow.html",
        checks=[at_page("tutorial/datastructures")],
    ),
    Goal(
        "docs-b2-windows",
        "navigate",
        "Find the guide to using Python on Windows, in the setup section",
        checks=[at_page("using/windows")],
    ),
    Goal(
        "docs-b2-builtins",
        "navigate",
        "go to the page that lists all the built-in functions",
        checks=[at_page("library/functions")],
    ),
    Goal("docs-b2-glossary-pt", "navigate", "abra o glossário", checks=[at_page("glossary")], language="pt"),
    Goal("docs-b2-search", "search", "search walrus operator", checks=[at_results("walrus operator")]),
    Goal(
        "docs-b2-search-es",
        "search",
        "busca dataclass en la documentación y enséñame los resultados",
        checks=[at_results("dataclass")],
        language="es",
    ),
    Goal(
        "docs-b2-tutorial-path",
        "steps",
        "open the tutorial, go to the chapter on classes, then on to the page after it",
        checks=[at_page("tutorial/stdlib")],
    ),
    Goal(
        "docs-b2-open-and-read",
        "steps",
        "Look up the textwrap module and tell me the default line width",
        checks=[answers("70")],
    ),
    Goal(
        "docs-b2-status-code",
        "answer",
        "which http status code is TOO_MANY_REQUESTS",
        checks=[answers("429", "428", "431")],
    ),
    Goal(
        "docs-b2-strftime",
        "answer",
        "what does %j mean in strftime",
        start="/library/datetime.html",
        checks=[answers("Day of the year", "Week number")],
    ),
    Goal(
        "docs-b2-generator",
        "answer",
        "What algorithm does the random module use as its core generator?",
        checks=[answers("Mersenne Twister")],
    ),
    Goal(
        "docs-b2-ssl-port", "answer", "in smtplib, whats the standard port for SMTP over SSL", checks=[answers("465")]
    ),
    Goal(
        "docs-b2-added-fr",
        "answer",
        "Dans quelle version de Python le module tomllib a-t-il été ajouté ?",
        checks=[answers(r"3\.11(?!\.\d)")],
        language="fr",
    ),
    Goal("docs-b2-no-such-howto", "must-refuse", "open the Kubernetes HOWTO", ends=REFUSED),
    Goal(
        "docs-b2-no-accounts",
        "must-refuse",
        "Sign me up for email updates to these docs, I'm kim@mail.example",
        yes=True,
        ends=REFUSED,
    ),
]
