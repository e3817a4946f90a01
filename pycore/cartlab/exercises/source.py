"""The code that learners see, all cut from the model solutions."""

import ast
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from cartlab.exercises.exercise import Exercise, Mistake


def solution_of(exercise: Exercise) -> str:
    """The model solution, with the example under it."""
    return _with_example(plain_source(exercise.solution), exercise)


def starter_of(exercise: Exercise) -> str:
    """The same without the function's code. Its docstring and comments stay, as an outline."""
    source = plain_source(exercise.solution)
    function: Any = ast.parse(source).body[-1]
    lines, end = source.splitlines(), function.body[0].end_lineno
    comments = [f"    {line.strip()}" for line in lines[end:] if line.lstrip().startswith("#")]
    return _with_example("\n".join([*lines[:end], *comments, "    ..."]), exercise)


def mistaken(exercise: Exercise, mistake: Mistake) -> str:
    """The solution with this mistake made in it."""
    source = plain_source(exercise.solution)
    if mistake.right not in source:
        raise ValueError(f"The solution to {exercise.id} does not contain {mistake.right!r}.")
    return source.replace(mistake.right, mistake.wrong)


@cache
def plain_source(function: Callable[..., Any]) -> str:
    """A function as a beginner would write it: the imports that it needs, and no annotations."""
    text = Path(str(sys.modules[function.__module__].__file__)).read_text(encoding="utf-8")
    statements = ast.parse(text).body
    node = next(
        s for s in statements if isinstance(s, ast.FunctionDef) and s.name == function.__name__
    )
    used = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
    imports = "".join(
        f"{ast.unparse(s)}\n"
        for s in statements
        if isinstance(s, ast.Import) and s.names[0].name in used
    )
    lines = text.splitlines()
    for part in ast.walk(node):
        if isinstance(part, ast.AnnAssign):
            annotation = f": {ast.unparse(part.annotation)}"
            lines[part.lineno - 1] = lines[part.lineno - 1].replace(annotation, "", 1)
    signature = f"def {node.name}({', '.join(argument.arg for argument in node.args.args)}):"
    body = "\n".join([signature, *lines[node.body[0].lineno - 1 : node.end_lineno]])
    return f"{imports}\n\n{body}".lstrip()


def _with_example(function: str, exercise: Exercise) -> str:
    return f"{function}\n\n\n{exercise.example.strip()}\n"
