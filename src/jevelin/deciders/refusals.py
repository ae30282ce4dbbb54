"""A provider's refusal, in words, with the next step."""

import re

from jevelin.core.errors import ProviderError
from jevelin.core.language.words import shorten

# Each provider nests its message differently, and some bodies are not JSON at all.
_MESSAGE = re.compile(r"""["'](?:message|msg|detail|error)["']: ?(["'])(.+?)\1 ?[,}]""")


def refusal(who: str, status: int, said: str, *, key: str, variable: str) -> ProviderError:
    """`status` is 0 if no answer came. `variable` is where the key belongs; the key itself is never repeated."""
    said = said.replace(key, "…") if key else said
    message = _MESSAGE.search(said)
    said = shorten(" ".join((message[2] if message else said).split()))
    advice = {
        0: "Check the connection and the provider's address.",
        401: f"Put a valid key in {variable}, or store one with `jevelin keys set`.",
        402: "Add credit to the account.",
        403: f"Check the key in {variable}, and what its account may use.",
        429: "Wait a moment, or raise the account's rate limit.",
    }.get(status, "Try again later." if status >= 500 else "Check the provider's address and the model's name.")
    what = f"answered with HTTP {status}" if status else "could not be reached"
    return ProviderError(f"{who} {what}" + (f": {said.rstrip('.')}." if said else "."), advice)
