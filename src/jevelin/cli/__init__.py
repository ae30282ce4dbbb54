"""The command line. Its framework takes longer to load than many runs do, so the commonest calls go round it."""

import os
import sys

from jevelin import exits


def _dispatch(arguments: list[str]) -> int | None:
    if arguments in ([], ["--help"], ["-h"]):
        from jevelin.cli.index import overview

        print(overview())
        return 0
    if arguments == ["mcp"]:
        from jevelin.api.tools import Sessions
        from jevelin.mcp import stdio

        stdio.serve(Sessions(confine=True), {})
    from jevelin.cli.plain import read_run

    if plain := read_run(arguments):
        from jevelin.cli.session import Order, carry_out

        return carry_out(Order(**plain.order), plain.settings, plain.as_json)
    from jevelin.cli.commands import dispatch

    return dispatch(arguments)


def main() -> None:
    try:
        code = _dispatch(sys.argv[1:])
        print(end="", flush=True)
        sys.exit(code)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # As with `| head`: nobody wants the rest.
            where = f" ({error.filename})" if error.filename else ""
            print(f"jevelin: {error.strerror or error}{where}. Check the disk and the folder.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python tries the output again as it exits.
        sys.exit(exits.ERROR)
    except Exception as error:
        from jevelin.api import JevelinError, UsageError  # Only now, so that --help does not pay for the library.

        if not isinstance(error, JevelinError):
            raise
        print(f"jevelin: {error}", file=sys.stderr)
        sys.exit(exits.USAGE if isinstance(error, UsageError) else exits.ERROR)
