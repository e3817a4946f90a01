"""Write the TypeScript types of a scene from Python's. `make format` runs this."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from cartlab.arrays import Array
from cartlab.figures import Scene
from cartlab.figures.arithmetic import Shown
from cartlab.figures.views import Look, Patch, Tone, View

_HEAD = """/** What Python sends. `cartlab.site.scene_types` writes this file. */

export type Value = string | number | boolean | null | number[] | string[];
export type State = Record<string, Value>;
export type Patch = State | null;
export type Shown = { text: string; working?: string };
"""
_KNOWN: dict[Any, str] = {
    **{str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"},
    **{Patch: "Patch", Shown: "Shown", Tone: "Tone", Look: "Look", View: "View"},
    Mapping[str, Any]: "Record<string, unknown>",
}
_RENAMED = {"Node": "TreeNode"}  # the DOM has one


def scene_types() -> str:
    """The whole module."""
    written: dict[str, str] = {}

    def name_of(hint: Any) -> str:
        return _KNOWN.get(hint) or spelled(hint)

    def spelled(hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Literal:
            return " | ".join(f'"{value}"' for value in parts)
        if origin in (Union, UnionType):  # an array arrives as the list that it stands beside
            return " | ".join(name_of(part) for part in parts if part != Array)
        if origin is Sequence:
            return f"({item})[]" if "|" in (item := name_of(parts[0])) else f"{item}[]"
        if origin is tuple:
            return f"[{', '.join(map(name_of, parts))}]"
        name: str = _RENAMED.get(hint.__name__, hint.__name__)
        hints = get_type_hints(hint)
        members = {field.name: name_of(hints[field.name]) for field in fields(hint)}
        if issubclass(hint, View):
            members = {"type": f'"{name.lower()}"', **members}
        if hint is Scene:
            members["text"] = "string"
        written[name] = "{\n" + "".join(f"  {key}: {own};\n" for key, own in members.items()) + "}"
        return name

    written |= {"Tone": spelled(Tone), "Look": spelled(Look)}
    written["View"] = " | ".join(map(spelled, View.__subclasses__()))
    spelled(Scene)
    return _HEAD + "".join(f"export type {name} = {own};\n" for name, own in written.items())


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(scene_types(), encoding="utf-8")
