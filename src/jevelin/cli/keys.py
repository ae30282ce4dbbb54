"""`jevelin keys`."""

import getpass
import sys

from cyclopts import App

keys = App(name="keys", help="Keep providers' keys in the system keyring.", group_commands="Commands")


@keys.command(name="set")
def set_key(name: str = "typesafe", /) -> int:
    """Store a key, read from a hidden prompt or from standard input.

    Parameters
    ----------
    name
        Whose key it is: typesafe, openrouter, custom or writer.
    """
    from jevelin.api import store_key

    store_key(name, getpass.getpass("Key: ") if sys.stdin.isatty() else sys.stdin.readline())
    print(f"Stored the {name} key.")
    return 0


@keys.command(name="list")
def list_keys() -> int:
    """Say where each key comes from, without showing it."""
    from jevelin.api import key_sources

    for name, source in key_sources().items():
        print(f"{name:<11} {source or 'not set'}")
    return 0


@keys.command(name="remove")
def remove(name: str, /) -> int:
    """Remove a key from the keyring.

    Parameters
    ----------
    name
        Whose key it is: typesafe, openrouter, custom or writer.
    """
    from jevelin.api import remove_key

    remove_key(name)
    return 0
