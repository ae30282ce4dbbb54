"""`jevelin demo`."""

from jevelin import exits
from jevelin.cli.options import Flag, Headed, Port

PORT = 9340
GOALS: list[tuple[str, dict[str, str]]] = [
    ("Sign in", {"username": "robin", "password": "seedling-42"}),
    (
        "Request a plot in the Orchard for 2 seasons, accept the garden rules and send the request",
        {"name": "Robin Vale"},
    ),
    ("What is the yearly fee for the Riverside?", {}),
]


def demo(*, headed: Headed = False, serve: Flag = False, port: Port = PORT) -> int:
    """Sign in, fill in a form and answer a question on a small bundled site.

    Parameters
    ----------
    serve
        Only serve the site, for goals of your own. The manual's examples use it.
    port
        The port for --serve, on 127.0.0.1.
    """
    import asyncio
    import time

    from jevelin.api import AsyncAgent
    from jevelin.cli import display
    from jevelin.cli.demo_site import demo_site
    from jevelin.cli.session import follow

    async def show(url: str) -> int:
        async with AsyncAgent(headed=headed or None) as agent:
            for number, (goal, values) in enumerate(GOALS):
                display.say(goal, "bold cyan")
                result = await follow(agent.stream(goal, None if number else url, values=values, approve=True))
                display.show_result(result)
                print()
                if not result.done:
                    return exits.code_for(result.status)
        return 0

    with demo_site(port if serve else 0) as address:
        if serve:
            print(f"{address}  Sign in as robin, with the password seedling-42. Ctrl-C stops it.", flush=True)
        while serve:
            time.sleep(3600)
        return asyncio.run(show(address))
