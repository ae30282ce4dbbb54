"""The record that a caller wants, from a JSON schema or a pydantic model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from jevelin.core.errors import UsageError
from jevelin.core.secrecy.values import spaced
from jevelin.reading.extraction import Row

_EXAMPLE = 'Give one such as {"type": "object", "properties": {"name": {"type": "string"}}}.'


@dataclass
class Property:
    name: str
    labels: list[str]
    """What a page may call it: its name, title and description."""
    type: str
    format: str
    allowed: list[Any]


class Schema:
    def __init__(self, given: Any) -> None:
        self._model = given if isinstance(given, type) and hasattr(given, "model_json_schema") else None
        root = self._model.model_json_schema() if self._model else given
        if not isinstance(root, Mapping):
            raise UsageError("The schema is neither a JSON schema nor a pydantic model.", _EXAMPLE)
        self._root = dict(root)
        try:
            checker = validator_for(self._root, default=Draft202012Validator)
            checker.check_schema(self._root)
        except (SchemaError, TypeError, AttributeError, RecursionError) as error:
            raise UsageError(f"The schema is not valid: {getattr(error, 'message', error)}.", _EXAMPLE) from None
        record = self._resolved(root.get("items") if root.get("type") == "array" else root)
        if not record.get("properties"):
            raise UsageError("The schema names no properties.", _EXAMPLE)
        self.properties = [self._property(name, part) for name, part in record["properties"].items()]
        # An empty registry, so that a reference to an address is never fetched.
        self._validator = checker(self._root, registry=Registry()).evolve(schema=record)

    def record(self, values: Row) -> Any | None:
        """None if the values do not make a valid record."""
        try:
            if self._model:
                return self._model.model_validate(values)  # type: ignore[attr-defined]
            return values if self._validator.is_valid(values) else None
        except Unresolvable as error:
            raise UsageError(f"The schema refers to {error.ref}.", "Put that definition under $defs.") from None
        except ValueError:
            return None

    def _resolved(self, part: Any) -> Row:
        """With a local reference followed, and "or null" left out."""
        if not isinstance(part, Mapping):
            return {}
        kinds = (kind for kind in part.get("anyOf", []) if isinstance(kind, dict) and kind.get("type") != "null")
        part = {**next(kinds, {}), **part}
        definitions = self._root.get("$defs") or self._root.get("definitions") or {}
        target = definitions.get(part.get("$ref", "").rpartition("/")[2])
        return dict((target if isinstance(target, dict) else {}) | part)

    def _property(self, name: str, given: Any) -> Property:
        part = self._resolved(given)
        kinds = part.get("type", "string")
        kind = kinds if isinstance(kinds, str) else next((k for k in kinds if k != "null"), "string")
        if kind == "object" or (kind == "array" and self._resolved(part.get("items")).get("properties")):
            raise UsageError(f'The property "{name}" holds objects.', "Give the schema of one flat record.")
        labels = [spaced(name), *(part[key] for key in ("title", "description") if part.get(key))]
        return Property(name, labels, kind, part.get("format", ""), part.get("enum", []))
