import sys

from jevelin.relay import shortcut


def main() -> None:
    """A step command goes straight to the resident browser if there is one, without loading the command line."""
    if (code := shortcut(sys.argv[1:])) is not None:
        sys.exit(code)
    if sys.argv[1:2] == ["run"] and "--help" not in sys.argv:
        from jevelin.deciders.embedded.runtime import preload

        preload()
    from jevelin.cli import main as command_line

    command_line()


if __name__ == "__main__":
    main()
