"""Run a learner's code: catch what it prints, and put what goes wrong in their terms."""

import ast
import builtins
import io
import linecache
import pprint
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn

from cartlab.exercises import sentry

FILE = "your code"
MOST_SHOWN, MOST_PRINTED = 20_000, 500_000
_MOST_FRAMES, _LONGEST_VALUE = 6, 2_000

_EXPLANATIONS: dict[type[BaseException] | tuple[type[BaseException], ...], str] = {
    SyntaxError: "Python could not read your code: there is a syntax error.",
    RecursionError: "A function kept calling itself. Check that it has a case where it stops, and "
    "that every call gets closer to that case.",
    MemoryError: "Your code asked for more memory than it can have here.",
    SystemExit: "Your code called exit(), which ended it early. Use return to give an answer.",
    EOFError: "input() does not work here, since there is nowhere to type. Put the value in the "
    "code.",
    ModuleNotFoundError: "That module is not here. You can import NumPy, cartlab and Python’s "
    "standard library.",
}


class TooMuchOutput(BaseException):
    """Not an `Exception`, so that a learner's `except Exception` does not swallow it."""


class Output(io.TextIOBase):
    """Stands in for the screen. It passes on the first part of what is printed."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show, self._length = show, 0

    def write(self, text: str) -> int:
        room = MOST_SHOWN - self._length
        self._length += len(text)
        if room >= 0:
            self._show(text[:room] + ("\n… The rest is not shown.\n" if len(text) > room else ""))
        if self._length > MOST_PRINTED:
            raise TooMuchOutput
        return len(text)


@contextmanager
def printing_to(show: Callable[[str], object]) -> Iterator[None]:
    """Send what is printed to `show`."""
    output: Any = Output(show)
    with redirect_stdout(output), redirect_stderr(output):
        yield


def fresh_names(given: Mapping[str, Any]) -> dict[str, Any]:
    """The globals for one run. Even the built-in functions are its own copy."""
    replaced = {"input": _no_input, "__import__": sentry.watched_import}
    return {"__name__": "__main__", "__builtins__": vars(builtins) | replaced, **given}


def execute(code: str, names: dict[str, Any], *, skip_demo_of: str = "") -> Any:
    """Run the code in `names`, and return the value of a last line that is an expression.

    With `skip_demo_of`, such a line is left out if it calls that function: a check has better
    things to say about a broken function than its example would.
    """
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    module = ast.parse(code, FILE)
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr):
        module.body.pop()
    exec(compile(module, FILE, "exec", dont_inherit=True), names)
    if not isinstance(last, ast.Expr) or skip_demo_of in names_in(last):
        return None
    return eval(compile(ast.Expression(last.value), FILE, "eval", dont_inherit=True), names)


def names_in(node: ast.AST) -> set[str]:
    """The variables and functions that some code mentions."""
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def explanation(error: BaseException) -> str:
    """What went wrong, in a sentence or two."""
    if isinstance(error, TooMuchOutput):
        return (
            f"Your code was stopped after printing {MOST_PRINTED:,} characters. Is a loop endless?"
        )
    is_too_long = isinstance(error, OverflowError) and "index-sized" in str(error)
    if is_too_long or (isinstance(error, ValueError) and "is too big" in str(error)):
        error = MemoryError()  # sizes past 32 bits are refused before any memory is asked for
    known = (text for kind, text in _EXPLANATIONS.items() if isinstance(error, kind))
    return next(known, "Your code raised an error.")


def own_traceback(error: BaseException) -> str:
    """Python's account of an error, with only the learner's own lines."""
    if isinstance(error, TooMuchOutput):
        return ""
    account = traceback.TracebackException.from_exception(error, lookup_lines=False)
    own = [frame for frame in account.stack if frame.filename == FILE]
    account.stack = traceback.StackSummary.from_list(own[-_MOST_FRAMES:])
    error.__traceback__ = None  # its frames may hold all the memory that there is
    text = "".join(account.format(chain=False)).replace(f'File "{FILE}", line', "Line")
    return _shortened(text.replace(", in <module>", "").rstrip())


def written(value: Any) -> str:
    """A value as Python writes it, on several lines if that is clearer."""
    text = repr(value)
    if len(text) < _LONGEST_VALUE:
        text = pprint.pformat(value, width=64, compact=True, sort_dicts=False)
    return _shortened(text)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]} …"


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("there is no keyboard input")
