"""Watch a run, approve what it is about to send, and go on in the same tab.

Run it with: uv run python examples/approve.py
"""

import asyncio

from jevelin import Acted, AsyncAgent
from jevelin.cli.demo_site import demo_site


async def main(url: str) -> None:
    async with AsyncAgent() as agent:
        account = {"username": "robin", "password": "seedling-42"}
        async for event in agent.stream("Sign in", url, values=account):
            if isinstance(event, Acted):
                print(event.step.description)

        goal = "Request a plot in the Orchard for 2 seasons, accept the garden rules and send the request"
        result = await agent.run(goal, values={"name": "Robin Vale"})
        # Nothing has been sent yet: the run has paused, and shows what it would send.
        if result.commitment and result.commitment.values["Area"] == "Orchard":
            print("approving:", result.commitment)
            result = await agent.resume(result.run_id, approve=True)
        print(result.status, *result.evidence)


with demo_site() as address:  # A small site on this machine; put your own address here.
    asyncio.run(main(address))
