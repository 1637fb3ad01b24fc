"""The JSON Schema of `rules.json`, made from the types that describe it."""

from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from ruleloom.model import FORMAT, Rules

_SCALARS = {str: "string", int: "integer", bool: "boolean", NoneType: "null"}


def schema() -> dict[str, Any]:
    definitions: dict[str, Any] = {}
    top = _describe(Rules, definitions)
    definitions["Rules"]["properties"]["format"] = {"const": FORMAT}
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": "ruleloom rules.json", **top, "$defs": definitions}


def _describe(hint: Any, definitions: dict[str, Any]) -> dict[str, Any]:
    origin, args = get_origin(hint), get_args(hint)
    if hint in _SCALARS:
        return {"type": _SCALARS[hint]}
    if origin is Literal:
        return {"enum": list(args)}
    if origin in (Union, UnionType):
        return {"anyOf": [_describe(arg, definitions) for arg in args]}
    if origin is list:
        return {"type": "array", "items": _describe(args[0], definitions)}
    if origin is dict:
        return {"type": "object", "additionalProperties": _describe(args[1], definitions)}
    if hint.__name__ not in definitions:
        fields = get_type_hints(hint)
        described = definitions[hint.__name__] = {"type": "object", "required": list(fields)}
        if hint.__doc__:
            described["description"] = hint.__doc__
        described["properties"] = {name: _describe(field, definitions) for name, field in fields.items()}
    return {"$ref": f"#/$defs/{hint.__name__}"}
