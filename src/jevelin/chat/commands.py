"""What the page can ask of the server. `web/chat/protocol.ts` mirrors it."""

from typing import Annotated, Literal

import msgspec

from jevelin.api.chats import Input

Pixels = Annotated[int, msgspec.Meta(ge=100, le=4000)]


class Command(msgspec.Struct, tag=str.lower, kw_only=True):
    id: int = 0
    """Set where the page wants a reply."""


class Open(Command):
    conversation: str


class Send(Command):
    text: str


class Approve(Command):
    request: int


class Values(Command):
    request: int
    values: dict[str, str]


class Steer(Command):
    move: Literal["pause", "continue", "stop", "drive", "check"]


class Go(Command):
    where: Literal["back", "forward", "reload", "close", "open"]
    address: Annotated[str, msgspec.Meta(max_length=10_000)] = ""


class Give(Command):
    input: Input


class Dialog(Command):
    accept: bool
    reply: str = ""


class Fit(Command):
    width: Pixels
    height: Pixels
    density: Annotated[float, msgspec.Meta(gt=0, le=100)] = 1


class History(Command):
    query: Annotated[str, msgspec.Meta(max_length=1000)] = ""
    archived: bool = False
    limit: Annotated[int, msgspec.Meta(ge=1, le=10_000)] = 50


class Change(Command):
    conversation: str
    title: str | None = None
    archived: bool | None = None


class Delete(Command):
    conversation: str


class Export(Command):
    conversation: str


class Flows(Command):
    pass


class Keep(Command):
    turn: int
    name: str


class Forget(Command):
    name: str


class Replay(Command):
    name: str
    values: dict[str, str]
    secrets: dict[str, str]


class Choose(Command):
    settings: dict[str, str]


class Key(Command):
    name: str
    key: str | None


class Test(Command):
    settings: dict[str, str]
    key: str = ""


OnConversation = Send | Approve | Values | Steer | Go | Give | Dialog | Fit | Keep | Replay
OnApp = Open | History | Change | Delete | Export | Choose | Key | Test | Flows | Forget
decoder: msgspec.json.Decoder[OnConversation | OnApp] = msgspec.json.Decoder(OnConversation | OnApp)
