"""What a tool is: a name, a description, four hints, checked arguments, and the function that serves it."""

import inspect
import re
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import msgspec

from jevelin.api.checks import check_session_name
from jevelin.api.tools.replies import Reply
from jevelin.core.errors import UsageError
from jevelin.core.language.words import shorten

DEFAULT_SESSION = "default"
Count = Annotated[int, msgspec.Meta(ge=0)]
Named = Annotated[dict[str, str | int | float | bool], msgspec.Meta(max_length=100)]
Texts = Annotated[list[str], msgspec.Meta(max_length=254)]
Query = Annotated[str, msgspec.Meta(max_length=1000)]
Handler = TypeVar("Handler", bound=Callable[..., Coroutine[Any, Any, Reply]])
_TELLING = ("type", "enum", "properties", "items", "required")


class Arguments(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    session: str = DEFAULT_SESSION


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    serve: Callable[..., Coroutine[Any, Any, Reply]]
    read_only: bool
    destructive: bool
    idempotent: bool
    open_world: bool
    in_session: bool
    """It is given one session, in its turn. Otherwise it is given all the sessions, at once."""

    @property
    def schema(self) -> dict[str, Any]:
        """Every client's model reads this in every conversation, so limits and defaults are only enforced."""
        definitions = msgspec.json.schema_components([self.arguments], ref_template="{name}")[1]

        def brief(schema: dict[str, Any]) -> dict[str, Any]:
            schema = definitions.get(schema.get("$ref", ""), schema)
            kept = {key: schema[key] for key in _TELLING if schema.get(key)}
            if "properties" in kept:
                kept["properties"] = {name: brief(part) for name, part in kept["properties"].items()}
            if "items" in kept:
                kept["items"] = brief(kept["items"])
            # The branches of a union here are a type and its absence.
            return brief(schema["anyOf"][0]) if "anyOf" in schema else {"type": "string"} | kept

        return brief(definitions[self.arguments.__name__])

    def read(self, given: Mapping[str, Any]) -> Arguments:
        """Models send null for what they mean to leave out."""
        try:
            arguments = msgspec.convert({k: v for k, v in given.items() if v is not None}, self.arguments, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            # A wrong value is not repeated, since it may be a secret.
            fault = re.sub(r"(?s)Invalid enum value .* - at", "An unknown choice - at", str(error)).replace("`$.", "`")
            advice = f"{self.name} takes: {', '.join(self.arguments.__struct_fields__)}."
            raise UsageError(f"An argument is wrong: {shorten(fault)}.", advice) from None
        check_session_name(arguments.session or DEFAULT_SESSION)
        return msgspec.structs.replace(arguments, session=arguments.session or DEFAULT_SESSION)


TOOLS: dict[str, Tool] = {}


def tool(
    arguments: type[Arguments],
    *,
    read_only: bool = False,
    destructive: bool = False,
    idempotent: bool = False,
    open_world: bool = True,
    in_session: bool = True,
) -> Callable[[Handler], Handler]:
    """The function's name and docstring are the tool's."""

    def register(serve: Handler) -> Handler:
        name, description = serve.__name__.rstrip("_"), " ".join((inspect.getdoc(serve) or "").split())
        hints = read_only, destructive, idempotent, open_world
        TOOLS[name] = Tool(name, description, arguments, serve, *hints, in_session)
        return serve

    return register
