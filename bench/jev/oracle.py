"""A policy that is always right about the race's six tasks, from the request alone, as jev-ra's oracle is."""

import re
from typing import Any

from bench.jev.standin import Json

# The first of these that an option's description matches, for the page at hand.
_ACTIONS = [
    r'"Rail policy"',
    r'link "Travel"',
    r'link "Handbook"',
    r'option "Lisbon, Portugal"',
    r'fill in "Destination" without',
    r'then click button "(Submit|Sign in|Continue|Book visit)"',
    r'"Add to cart" in "(Trail bottle|Wool socks)',
    r'link "Cart',
    r'click button "(Checkout|Place order|Publish release|Submit|Sign in|Continue|Book visit)"',
    r'link "Orion"',
    r'link "Projects"',
]
_CODE = r"RC-[0-9A-F]{8}"
_ENTRIES = [r'^select "Portugal"', r'^check .*"I accept', r'^type "March 17, 2031"', r"^type <secret:password>"]
_GIVEN = re.compile(r'in \w+ "([^"]+)".*\(the given (\w+)\)')


def always_right(state: Json, question: Json) -> Any:
    if question["type"] == "noul":
        return float("steps_taken" in question["instructions"])
    options: dict[str, str] = question["criteria"]
    if "should be entered" in question["instructions"]:
        for name, text in options.items():
            if (given := _GIVEN.search(text)) and given[1].lower() == given[2].replace("_", " "):
                return name
        wanted = _ENTRIES
    else:
        wanted = [_CODE] if re.search(_CODE, state["page"]["text"]) else _ACTIONS
    return next((name for pattern in wanted for name, text in options.items() if re.search(pattern, text)), "none")
