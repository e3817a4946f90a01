"""Join the learner's functions into one file that runs anywhere."""

import ast
import builtins
import pprint
import re
import sys
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cartlab.data import load_mowers
from cartlab.exercises.checking import attempts
from cartlab.exercises.exercise import TOOLS, Exercise
from cartlab.exercises.running import fresh_names, printing_to
from cartlab.exercises.scopes import Statement, needed_for
from cartlab.exercises.source import plain_source

_HEAD = '''"""My own decision tree learner, from Decision Trees, Hands On.

A row is a dict with a "label". A tree is a leaf, which is just its prediction, or a dict with
"feature", "threshold", "yes" and "no". Run this file to see it work.
{needs}
"""'''

_DEMO = """if __name__ == "__main__":
    import pprint

    mowers = {rows}
    tree = grow(mowers, {features}, 10)
    pprint.pprint(tree, sort_dicts=False)
    print("Accuracy on the survey:", accuracy(tree, mowers))
    print("Income 80, lot 21:", predict(tree, {{"income": 80, "lot_size": 21}}))
"""


@dataclass
class Download:
    """A file that has been run and checked.

    Attributes:
        n_own: How many of its functions are the learner's.
        replaced: Those of theirs that failed beside the others, and gave way to the model's.
        needs: What must be installed, in a sentence.
    """

    source: str
    n_own: int
    replaced: list[str]
    needs: str


def tried_download(track: Sequence[Exercise], passed: Mapping[str, str]) -> Download:
    """Each function passed beside the model solutions. Here they must all pass together."""
    given = [exercise for exercise in track if exercise.id in passed]
    own = {e.id: passed[e.id] for e in given if needed_for(e.name, passed[e.id], e.data)}
    while failing := _first_failure(track, own, track):
        suspects = [e.id for e in reversed(track) if e.id in own]
        suspects.sort(key=lambda suspect: suspect != failing.id)
        cures = (s for s in suspects if not _first_failure(track, _without(own, s), (failing,)))
        own = _without(own, next(cures, suspects[0]))
    source = assemble(track, own)
    replaced = [exercise.name for exercise in given if exercise.id not in own]
    return Download(source, len(own), replaced, _needs(source))


def assemble(track: Sequence[Exercise], passed: Mapping[str, str]) -> str:
    """The file, from the code that passed each exercise, by id. Model solutions fill the gaps."""
    ours = (*TOOLS, *(exercise.solution for exercise in track))
    taken = dict.fromkeys([*vars(builtins), *(function.__name__ for function in ours)], "")
    parts = list(map(plain_source, TOOLS))
    for exercise in track:
        whose, code = "my own", passed.get(exercise.id, "")
        if not (kept := needed_for(exercise.name, code, exercise.data)):
            whose, code = "the model solution", plain_source(exercise.solution)
            kept = needed_for(exercise.name, code, ())
        stars = [one for one in kept if "*" in one.sets]  # Python allows these only at the top
        parts += (ast.unparse(one.node) for one in stars)
        kept = [one for one in kept if one not in stars]
        text = "\n\n\n".join(_text_of(one.node, code.split("\n")) for one in kept)
        helpers = _helpers(kept, exercise.name)
        if any(taken.get(name, meaning) != meaning for name, meaning in helpers.items()):
            text = _kept_apart(text, exercise.name)
        else:
            taken |= helpers
        parts.append(f"# {exercise.title} ({whose})\n{text}")
    X, y = load_mowers().split_off("ownership")
    mowers = [X.row(row) | {"label": label} for row, label in enumerate(y.tolist())]
    rows = textwrap.indent(pprint.pformat(mowers, sort_dicts=False), " " * 13).lstrip()
    body = "\n\n\n".join([*parts, _DEMO.format(rows=rows, features=X.names)])
    return f"{_HEAD.format(needs=_needs(body))}\n\n\n{body}"


def _first_failure(
    track: Sequence[Exercise], own: Mapping[str, str], exercises: Sequence[Exercise]
) -> Exercise | None:
    """Run the file as a script, with nothing given. If that fails, the first is blamed."""
    try:
        with printing_to(len):
            exec(assemble(track, own), names := fresh_names({}))
    except BaseException:
        if not own:
            raise
        return exercises[0]
    is_right = (all(made.is_right for made in attempts(e, names[e.name])) for e in exercises)
    return next((e for e, right in zip(exercises, is_right, strict=True) if not right), None)


def _without(own: Mapping[str, str], exercise_id: str) -> dict[str, str]:
    return {key: code for key, code in own.items() if key != exercise_id}


def _helpers(statements: list[Statement], name: str) -> dict[str, str]:
    """What each other name means. A variable's contents may change, so no two are the same."""
    return {
        helper: ast.dump(one.node) if one.is_definition else name
        for one in statements
        for helper in one.sets - {name}
    }


def _needs(source: str) -> str:
    modules = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            modules.add(node.module or "")
    outside = sorted({name.partition(".")[0] for name in modules} - sys.stdlib_module_names)
    if not outside:
        return "It needs Python, and nothing else."
    how = ": pip install numpy" if outside == ["numpy"] else ""
    return f"Besides Python, it needs {' and '.join(outside)} installed{how}."


def _text_of(statement: ast.stmt, lines: list[str]) -> str:
    """As it was typed, comments and all, unless it shares a line with another statement."""
    first = min(part.lineno for part in (statement, *getattr(statement, "decorator_list", ())))
    text = "\n".join(lines[first - 1 : statement.end_lineno])
    return text if len(ast.parse(text).body) == 1 else ast.unparse(statement)


def _kept_apart(text: str, name: str) -> str:
    """Wrap a function whose helpers have the same names as another's."""
    text = re.sub(r"(?m)^(\s+)global ", r"\1nonlocal ", text)
    return (
        "# Its helpers share their names with others, so they are kept inside a function.\n"
        f"def _make_{name}():\n{textwrap.indent(text, '    ')}\n\n    return {name}\n\n\n"
        f"{name} = _make_{name}()"
    )
