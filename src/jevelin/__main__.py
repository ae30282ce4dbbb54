import gc
import os
import sys

from jevelin.interrupts import run_interruptibly

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def _run_and_exit() -> None:
    """A run has closed all that it opened, so the interpreter is spared taking itself and the model apart."""
    from jevelin.deciders.embedded.loading import preload

    preload()
    from jevelin.cli import main as command_line

    try:
        command_line()
    except SystemExit as ending:
        try:
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
        except OSError:
            raise ending from None
        os._exit(int(ending.code or 0))


def _command() -> None:
    # Importing and reading a page make many objects and next to no cycles.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    arguments = sys.argv[1:]
    if arguments[:1] == ["run"] and not any(word.startswith(("--help", "--session")) for word in arguments):
        return _run_and_exit()
    if "--help" not in arguments:
        from jevelin.relay import shortcut

        # A step command goes straight to the resident browser if there is one, without loading the command line.
        if (code := shortcut(arguments)) is not None:
            sys.exit(code)
    from jevelin.cli import main as command_line

    return command_line()


def main() -> None:
    run_interruptibly(_command)


if __name__ == "__main__":
    main()
