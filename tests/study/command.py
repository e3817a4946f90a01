"""Run the command in this process."""

import csv
import io

from typer.testing import CliRunner

from cartlab.cli.app import app


def run(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def predictions(said):
    assert said.exit_code == 0, said.output
    return [row["prediction"] for row in csv.DictReader(io.StringIO(said.stdout))]
