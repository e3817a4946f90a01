"""Join the learner's functions into one file that runs anywhere."""

import ast
import pprint
import textwrap
from collections.abc import Mapping

from cartlab.exercises.catalog._data import MOWER_FEATURES, mowers
from cartlab.exercises.exercise import track
from cartlab.exercises.running import names_in
from cartlab.exercises.source import plain_source
from cartlab.exercises.toolbox import TOOLS

_HEAD = '''"""My own decision tree learner, from Decision Trees, Hands On.

A row is a dict with a "label". A tree is a leaf, which is just its prediction, or a dict with
"feature", "threshold", "yes" and "no". Run this file to see it work.
"""'''

_DEMO = """if __name__ == "__main__":
    import pprint

    mowers = {rows}
    tree = grow(mowers, {features}, 10)
    pprint.pprint(tree, sort_dicts=False)
    print("Accuracy on the survey:", accuracy(tree, mowers))
    print("Income 80, lot 21:", predict(tree, {{"income": 80, "lot_size": 21}}))
"""


def assemble(passed: Mapping[str, str]) -> str:
    """The file, from the code that passed each exercise, by id. Model solutions fill the gaps."""
    taken = {f.__name__: "" for f in (*TOOLS, *(exercise.solution for exercise in track()))}
    parts = [_HEAD, *map(plain_source, TOOLS)]
    for exercise in track():
        whose, code = "my own", passed.get(exercise.id, "")
        if not (kept := _needed(code, exercise.name)):
            whose, code = "the model solution", plain_source(exercise.solution)
            kept = _needed(code, exercise.name)
        stars = [s for s in kept if "*" in _bound_by(s)]  # Python allows these only at the top
        parts += map(ast.unparse, stars)
        kept = [statement for statement in kept if statement not in stars]
        text = "\n\n\n".join(_text_of(statement, code.split("\n")) for statement in kept)
        helpers = {n: ast.dump(s) for s in kept for n in _bound_by(s) if n != exercise.name}
        if any(taken.get(name, meaning) != meaning for name, meaning in helpers.items()):
            text = _kept_apart(text, exercise.name)
        else:
            taken |= helpers
        parts.append(f"# {exercise.title} ({whose})\n{text}")
    rows = textwrap.indent(pprint.pformat(mowers(), sort_dicts=False), " " * 13).lstrip()
    return "\n\n\n".join([*parts, _DEMO.format(rows=rows, features=MOWER_FEATURES)])


def _needed(code: str, name: str) -> list[ast.stmt]:
    """The statements that the named function depends on. Trial calls and prints are left out."""
    try:
        statements = ast.parse(code).body
    except (SyntaxError, ValueError):
        return []
    wanted, kept = {name}, set[ast.stmt]()
    while more := [s for s in statements if s not in kept and _bound_by(s) & (wanted | {"*"})]:
        kept.update(more)
        wanted = wanted.union(*map(names_in, more))
    defines_it = any(name in _bound_by(statement) for statement in kept)
    return [statement for statement in statements if statement in kept and defines_it]


def _bound_by(statement: ast.AST) -> set[str]:
    """The global names that a statement sets, or whose contents it changes."""
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return {statement.name}
        case ast.alias():
            return {statement.asname or statement.name.partition(".")[0]}
        case ast.comprehension():
            return set()
        case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            return names_in(statement)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(changed), "append" | "update" | "extend"))):
            return {changed}
    return set().union(*map(_bound_by, ast.iter_child_nodes(statement)))


def _text_of(statement: ast.stmt, lines: list[str]) -> str:
    """As it was typed, comments and all, unless it shares a line with another statement."""
    first = min(part.lineno for part in (statement, *getattr(statement, "decorator_list", ())))
    text = "\n".join(lines[first - 1 : statement.end_lineno])
    return text if len(ast.parse(text).body) == 1 else ast.unparse(statement)


def _kept_apart(text: str, name: str) -> str:
    """Wrap a function whose helpers have the same names as another's."""
    return (
        "# Its helpers share their names with others, so they are kept inside a function.\n"
        f"def _make_{name}():\n{textwrap.indent(text, '    ')}\n\n    return {name}\n\n\n"
        f"{name} = _make_{name}()"
    )
