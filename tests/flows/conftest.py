import pytest

from jevelin import Flows


@pytest.fixture
def learn(agent, site):
    """Runs a goal, saves it as the flow `chore`, and forgets what the site was sent."""

    def learn(goal, url, parameters=None, **given):
        result = agent.run(goal, url, approve=True, **given)
        assert result.done, result.detail
        site.requests.clear()
        return Flows().save("chore", result.run_id, parameters=parameters)

    return learn
