"""The `cartlab` command."""

import subprocess
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from cartlab.site import cli_tables

app = typer.Typer(
    help="Decision Trees, Hands On: grow a tree from a table, or serve or build the course.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(cli_tables.fit)
app.command()(cli_tables.predict)


@app.command()
def serve(port: Annotated[int, typer.Option(help="The port on this machine.")] = 8000) -> None:
    """Serve the course, and reload it when its sources change."""
    _mkdocs("serve", "--livereload", "--dev-addr", f"127.0.0.1:{port}")


@app.command()
def build(directory: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write the static site to DIR, which must be new, empty or an earlier build."""
    if directory.exists() and not _may_replace(directory):
        _fail(f"{directory} holds other files, which a build would delete. Choose an empty folder.")
    _mkdocs("build", "--strict", "--site-dir", str(directory.resolve()))


def _may_replace(directory: Path) -> bool:
    if not directory.is_dir():
        return False
    is_empty = all(path.name.startswith(".") for path in directory.iterdir())  # MkDocs keeps those
    return is_empty or (directory / "assets" / "cartlab").is_dir()


def _mkdocs(*arguments: str) -> NoReturn:
    places = [Path.cwd(), *Path.cwd().parents, *Path(__file__).parents]
    root = next((place for place in places if (place / "site_js" / "main.ts").exists()), None)
    if root is None:
        _fail("The course's sources are not here. Run this in a checkout of the project.")
    raise typer.Exit(subprocess.call([sys.executable, "-m", "mkdocs", *arguments], cwd=root))


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
