"""What a person may say to a task at each point, and what a paused run asks of them, in the chat or the panel."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from jevelin.core.conversation import messages
from jevelin.core.conversation.attending import HELD, request_for
from jevelin.core.conversation.turn import ApprovalRequest, PersonRequest, Turn, TurnState, ValuesRequest
from jevelin.core.errors import UsageError
from jevelin.core.loop import Run
from jevelin.core.runs.events import Result
from jevelin.core.secrecy.values import GOAL_LIMIT, VALUE_LIMIT
from jevelin.core.steps.actions import Action


class Refusal(UsageError):
    """An interface puts it into the reader's language by its code."""

    def __init__(self, code: str) -> None:
        super().__init__(f"The request was refused: {code.replace('_', ' ')}.")
        self.reason = code


class Dialogue(ABC):
    turns: list[Turn]

    @abstractmethod
    def _begin_turn(self, message: str) -> None: ...

    @abstractmethod
    def _resume(self, approve: bool = False, values: Mapping[str, str] | None = None) -> None: ...

    @abstractmethod
    def _hide(self, given: dict[str, str]) -> dict[str, str]: ...

    @property
    def state(self) -> TurnState:
        return self.turns[-1].state if self.turns else TurnState.FINISHED

    def send(self, message: str) -> None:
        """Starts a task, in place of one that is paused; or gives the one value that has been asked for."""
        if not any(character.isalnum() for character in message):
            raise Refusal("empty")
        if len(message := message.strip()) > GOAL_LIMIT:
            raise Refusal("too_long")
        if self.state.is_working:
            raise Refusal("busy")
        request = self.turns[-1].request if self.turns else None
        if isinstance(request, ValuesRequest) and len(request.wanted) == 1:
            self.give_values(self.turns[-1].requests, {request.wanted[0].name: message})
        elif self.state.is_held and messages.says_continue(message):
            self.carry_on()
        elif request and messages.is_a_reply(message):
            raise Refusal("type_in_browser" if isinstance(request, PersonRequest) else "use_the_card")
        else:
            self._begin_turn(message)

    def approve(self, request: int) -> None:
        if not isinstance(self._asked(request).request, ApprovalRequest):
            raise Refusal("stale")
        self.turns[-1].approvals += 1
        self._resume(approve=True)

    def give_values(self, request: int, values: Mapping[str, str]) -> None:
        turn = self._asked(request)
        if not isinstance(turn.request, ValuesRequest):
            raise Refusal("stale")
        given = {wanted.name: values.get(wanted.name, "").strip() for wanted in turn.request.wanted}
        if not all(given.values()):
            raise Refusal("empty")
        if any(len(text) > VALUE_LIMIT for text in given.values()):
            raise Refusal("too_long")
        turn.given |= self._hide({wanted.label: given[wanted.name] for wanted in turn.request.wanted})
        self._resume(values=given)

    def carry_on(self) -> None:
        if not self.state.is_held:
            raise Refusal("stale")
        self._resume()

    def _asked(self, request: int) -> Turn:
        if self.state is not TurnState.WAITING or self.turns[-1].requests != request:
            raise Refusal("stale")
        return self.turns[-1]

    def _wait_for_person(self, run: Run, result: Result, committing: Action | None, paused: TurnState) -> bool:
        """False if nothing that the person could do would let the run go on. `paused` is the state with no request."""
        turn = self.turns[-1]
        if turn.activity == "checking" or (turn.activity == "reading" and not result.status.is_pause):
            return False
        request = run.vault.hide(request_for(result, run.page, committing))
        if not request and result.reason != HELD:
            return False
        turn.requests += 1
        if turn.state is TurnState.PAUSING or not request:
            turn.state = paused
        else:
            turn.request, turn.state = request, TurnState.WAITING
        return True
