"""Every failure names its cause and the next step.

JevelinError
├── UsageError      the call was wrong; nothing ran
├── BrowserError
│   └── PageError   the browser is well, and the page hangs or redirects for ever
├── ModelError      the embedded model
├── ProviderError   Jev or the writer
├── SearchError
└── StoreError
"""


class JevelinError(Exception):
    reason = "error"

    def __init__(self, message: str, next_step: str = "") -> None:
        super().__init__(f"{message} {next_step}".strip())
        self.message = message
        self.next_step = next_step


class UsageError(JevelinError, ValueError):
    reason = "usage"


class BrowserError(JevelinError):
    reason = "browser_error"


class PageError(BrowserError):
    reason = "page_error"


class ModelError(JevelinError):
    reason = "model_error"


class ProviderError(JevelinError):
    reason = "provider_error"


class SearchError(JevelinError):
    reason = "search_error"


class StoreError(JevelinError):
    reason = "store_error"
