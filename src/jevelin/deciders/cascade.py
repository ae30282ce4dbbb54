"""The cascade: the embedded decider acts when it is sure, and asks Jev when it is not."""

from dataclasses import replace

from jevelin.core.errors import ProviderError
from jevelin.core.ports import Decider, Situation
from jevelin.core.runs.stops import Stop
from jevelin.core.steps.actions import Decision
from jevelin.deciders.jev.decider import JevDecider


class Cascade:
    """Serves one run. `jev` has `embedded` as its adviser."""

    def __init__(self, embedded: Decider, jev: JevDecider) -> None:
        self._embedded = embedded
        self._jev: JevDecider | None = jev

    async def decide(self, situation: Situation) -> Decision:
        if self._jev is None:
            return await self._embedded.decide(situation)
        if following := await self._jev.carry_on(situation):
            return following
        own = await self._jev.advice(situation)
        if own.answer or (own.plans and not own.plans[0].exploring):
            return own
        try:
            theirs = await self._jev.choose(situation, own)
        except ProviderError as error:
            self._jev = None
            return replace(own, notice=f"{error} The embedded decider carries on alone.")
        except Stop:
            if own.plans or own.lack:
                return own
            raise
        if theirs.plans or theirs.answer or theirs.lack:
            return theirs
        return replace(own, note=own.note or theirs.note)
