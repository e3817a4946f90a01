"""A Python script that does a study again."""

from collections.abc import Mapping
from typing import Any

_SCRIPT = '''"""Grow the same tree again. This needs the cartlab package, and nothing else."""

{imports}import cartlab
from cartlab.study import fit_table
from cartlab.study.report import as_text

table = {table}

# This sets test rows aside, sizes a tree by cross-validation on the rest, and scores it once.
study = fit_table({arguments})
print(as_text(study))

model = study.model  # for model.predict(...), cartlab.explain(model, row), cartlab.to_json(model)
'''


def script_for(source: str | bytes, reading: Mapping[str, Any], fitting: Mapping[str, Any]) -> str:
    """`source` is a file's name, or the bytes of a table that has no file.

    Every name and value goes in through `repr`, so none can become code.
    """
    is_file = isinstance(source, str)
    path = f"sys.argv[1] if len(sys.argv) > 1 else {source!r}" if is_file else repr(source)
    return _SCRIPT.format(
        imports=("import sys\n\n" if is_file else ""),
        table=f"cartlab.read_table({_arguments(path, reading)})",
        arguments=_arguments("table", fitting),
    )


def _arguments(first: str, options: Mapping[str, Any]) -> str:
    given = (
        f"{name}={value!r}" for name, value in options.items() if value not in (None, (), [], {})
    )
    return "".join(f"\n    {argument}," for argument in (first, *given)) + "\n"
