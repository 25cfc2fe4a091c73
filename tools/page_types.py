"""Generates TypeScript types from the presenter's display classes, for tsc to check the page against."""

import json
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from euchre_qt.presenter.view_models.display import Display
from euchre_qt.presenter.view_models.serialization import get_public_fields
from euchre_qt.web.records.display import RecordsDisplay

OUTPUT_PATH = Path(__file__).parents[1] / "build" / "display.d.ts"
_SCALARS = {NoneType: "null", bool: "boolean", int: "number", float: "number", str: "string"}


def to_typescript(annotation: Any, interfaces: dict[str, str]) -> str:
    origin = get_origin(annotation)
    type_arguments = get_args(annotation)
    if origin in (UnionType, Union):
        return " | ".join(to_typescript(argument, interfaces) for argument in type_arguments)
    if origin is Literal:
        return " | ".join(map(json.dumps, type_arguments))
    if origin is tuple and len({*type_arguments} - {...}) > 1:
        return f"[{', '.join(to_typescript(argument, interfaces) for argument in type_arguments)}]"
    if origin is tuple:
        return f"({to_typescript(type_arguments[0], interfaces)})[]"
    if issubclass(annotation, Enum):
        return " | ".join(json.dumps(member.value) for member in annotation)
    if (field_names := get_public_fields(annotation)) is None:
        return next(name for scalar, name in _SCALARS.items() if issubclass(annotation, scalar))
    if annotation.__name__ not in interfaces:
        interfaces[annotation.__name__] = ""  # ends the recursion for a type that contains itself
        hints = get_type_hints(annotation)
        interfaces[annotation.__name__] = " ".join(
            f"{name}: {to_typescript(hints[name], interfaces)};" for name in field_names
        )
    return str(annotation.__name__)


def main() -> None:
    interfaces: dict[str, str] = {}
    for root_type in (Display, RecordsDisplay):
        to_typescript(root_type, interfaces)
    lines = "".join(f"  interface {name} {{ {body} }}\n" for name, body in interfaces.items())
    OUTPUT_PATH.parent.mkdir(exist_ok=True)
    OUTPUT_PATH.write_text(f"declare namespace ViewModels {{\n{lines}}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
