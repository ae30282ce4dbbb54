"""`jevelin chat`."""

from jevelin.cli.options import Flag, Port


def chat(*, port: Port = 0, no_open: Flag = False) -> int:
    """Open the chat app: give tasks in words, and watch them in a live browser.

    Parameters
    ----------
    port
        The port on 127.0.0.1. 0 takes any that is free.
    no_open
        Only print the address.
    """
    import asyncio
    import sys
    import threading
    import webbrowser

    from jevelin.chat.server import serve

    def announce(address: str) -> None:
        print(address, flush=True)
        print("jevelin: the chat is open at that address. Press Ctrl+C to close it.", file=sys.stderr)
        if not no_open:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    asyncio.run(serve(port, announce))
    return 0
