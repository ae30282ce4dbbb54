"""The command line."""

import sys

from cyclopts import App, CycloptsError

from jevelin.cli.demo import demo
from jevelin.cli.run import run

USAGE_EXIT = 2
INTERRUPTED_EXIT = 130


def _version() -> str:
    from importlib.metadata import version

    return version("jevelin")


app = App(
    name="jevelin", help="A browser agent that proves it arrived.", version=_version, result_action="return_value"
)
app.command(run)
app.command(demo)


def main() -> None:
    try:
        sys.exit(app(exit_on_error=False))
    except CycloptsError:
        sys.exit(USAGE_EXIT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED_EXIT)
