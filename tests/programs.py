"""Run another program, and fail with all that it said."""

import subprocess
import tempfile
from pathlib import Path

from tests.conftest import ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_script(path, given=""):
    """Run JavaScript under Node, with whatever it imports from `site_js`."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "script.cjs"
        run("npx", "esbuild", path, "--bundle", "--platform=node", f"--outfile={script}", cwd=ROOT)
        return run("node", script, input=given, encoding="utf-8")
