"""`python -m benchmarks [PART]...`; with no names, all of them."""

import os
import platform
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import engine, ensembles, exercises, in_browser, redraw, startup, tables
from benchmarks.stock import ROOT, write_stock
from tests.browser import chromium

PARTS = ("engine", "ensembles", "browser", "startup", "redraw", "exercises", "tables")


def main(parts: list[str]) -> None:
    """Run the named parts."""
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no benchmark {min(unknown)!r}. There are: {', '.join(PARTS)}.")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scikit-learn"))
    machine = f"{os.cpu_count()} cores, {platform.machine()}"
    print(f"{machine}, Python {platform.python_version()}, {libraries}")
    if "engine" in parts:
        engine.run()
    if "ensembles" in parts:
        ensembles.run()
    if set(parts) <= {"engine", "ensembles"}:
        return
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, stock = Path(scratch, "site"), Path(scratch, "stock")
        subprocess.check_call([sys.executable, "-m", "mkdocs", "build", "-q", "-d", site], cwd=ROOT)
        write_stock(stock)
        if "startup" in parts:
            startup.run(playwright, site, stock)
        if "exercises" in parts:
            exercises.run(playwright, site, stock)
        browser = chromium.launch(playwright)
        print(f"\nChromium {browser.version}")
        if "browser" in parts:
            in_browser.run(browser, stock)
        if "tables" in parts:
            tables.run(browser, site, Path(scratch))
        if "redraw" in parts:
            redraw.run(browser, site)


if __name__ == "__main__":
    main(sys.argv[1:] or list(PARTS))
