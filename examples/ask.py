"""One line gets an answer from a site. Run it with: uv run python examples/ask.py"""

import jevelin
from jevelin.cli.demo_site import demo_site

with demo_site() as url:  # A small site on this machine; put your own address here.
    result = jevelin.run(
        "Sign in and report the yearly fee for the Riverside",
        url,
        values={"username": "robin"},
        secrets={"password": "seedling-42"},
    )

print(result.status, result.answer)
print(*result.evidence, sep="\n")
