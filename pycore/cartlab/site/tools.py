"""The outside programs that a build runs, and the cache that saves running them again."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

PYODIDE_RUNNER = "site_js/build/pyodide.mjs"


class BuildError(Exception):
    """A fault that stops the build, in words for whoever ran it."""


def run(root: Path, program: str, *arguments: str | Path) -> str:
    """Run a program in the project's folder, and return what it printed."""
    if (found := shutil.which(program)) is None:
        raise BuildError(f"Building the site needs {program}, which is not on the PATH.")
    done = subprocess.run(
        [found, *arguments],
        cwd=root,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},  # on Windows, pip would use the code page
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise BuildError(f"{Path(program).name} failed:\n{done.stderr or done.stdout}")
    return done.stdout


def install_node_modules(root: Path) -> None:
    """Install what `package-lock.json` lists, unless that has been done since it changed."""
    installed, lock = root / "node_modules" / ".package-lock.json", root / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        run(root, "npm", "ci")


def run_in_pyodide(root: Path, script: Path, *arguments: str, **mounts: Path) -> str:
    """Run a Python script in Pyodide under Node, with each folder mounted at /name."""
    options = (f"--mount={name}={folder}" for name, folder in mounts.items())
    return run(root, "node", PYODIDE_RUNNER, script, *options, *arguments)


def digest(parts: Iterable[bytes | str | Path]) -> str:
    """A short hash of some texts and of the contents of some files."""
    hashed = hashlib.sha256()
    for part in parts:
        content = part.read_bytes() if isinstance(part, Path) else part
        hashed.update(
            hashlib.sha256(content.encode() if isinstance(content, str) else content).digest()
        )
    return hashed.hexdigest()[:12]


def cached(root: Path, name: str, key: str, make: Callable[[Path], object]) -> Path:
    """A folder that `make` fills once per key. Only the few newest of each name are kept."""
    cache = root / ".cache"
    folder = cache / f"{name}-{key}"
    if not folder.exists():
        cache.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):  # another build is clearing out the same ones
            by_age = sorted(cache.glob(f"{name}-*"), key=lambda path: path.stat().st_mtime)
            for old in by_age[:-3]:
                shutil.rmtree(old, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            (made := Path(scratch, "made")).mkdir()
            make(made)
            try:
                made.rename(folder)
            except OSError:
                if not folder.exists():  # otherwise another build finished first
                    raise
    return folder
