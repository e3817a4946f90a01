"""What the command says, and how it ends on bad input."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import typer

from cartlab.cli.reading_flags import flags_for
from cartlab.data.reading import Ambiguous, Choices, Note

QUIET_SECONDS = 1.0


class Progress:
    """Says how far the work has got, once a second. Quick work says nothing."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, doing: str) -> None:
        if time.monotonic() - self._last >= QUIET_SECONDS:
            self._last = time.monotonic()
            say(doing, err=True)


@contextmanager
def faults_told(file: Path) -> Iterator[None]:
    """Turn an error about this file into a message, and end."""
    try:
        yield
    except Ambiguous as doubt:
        fail(f"{file}: {doubt.cause} Mend the file, or add{_ways(doubt.choices)}")
    except ValueError as error:
        fail(f"{file}: {error}")
    except MemoryError:
        fail(f"{file}: This table needs more memory than there is.")
    except BrokenPipeError:
        raise  # the reader, such as `head`, has had enough; Typer ends quietly
    except OSError as error:
        fail(f"{file}: {error.strerror}.")


def offer_choices(notes: Iterable[str]) -> None:
    """List the flags that overrule these notes. They are advice, and no part of the result."""
    if offers := "".join(_ways(note.choices) for note in notes if isinstance(note, Note)):
        say(f"\nIf a note on the reading is wrong, add{offers}", err=True)


def _ways(choices: Choices) -> str:
    return "".join(f"\n  {flags_for(way)} to {words}" for words, way in choices.items())


def visible(text: str) -> str:
    """A cell must not be able to send commands to the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


def say(text: str, *, err: bool = False) -> None:
    """Print in UTF-8, whatever the locale."""
    typer.echo(visible(text).encode(errors="replace"), err=err)


def fail(message: str) -> NoReturn:
    """End the command with a message."""
    say(message, err=True)
    raise typer.Exit(1)
