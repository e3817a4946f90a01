"""From a file to the default result: on the page, and by the command beside a script."""

import csv
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser

from benchmarks.cases import Case
from benchmarks.engine import race
from benchmarks.report import ms, table, verdict
from benchmarks.startup import SETTLE_MS
from cartlab import Seeded
from tests.browser.server import serve

TARGETS = {(1_000, 12): 1.0, (50_000, 20): 10.0}
_TIME = """() => { window.timed = new Promise((resolve) => {
  const study = document.querySelector("cart-study");
  study.addEventListener("change", () => {
    const began = performance.now();
    const look = () => study.querySelector(".cart-tree") && resolve(performance.now() - began);
    new MutationObserver(look).observe(study, { subtree: true, childList: true });
  }, { capture: true });
}) }"""


def run(browser: Browser, site: Path, scratch: Path) -> None:
    """Measure and print everything."""
    shares: list[tuple[float, float]] = []
    headings = ["Table", "Page", "cartlab fit", "pandas and scikit-learn", "Times as fast"]
    table("File to result", headings, _rows(browser, site, scratch / "table.csv", shares))
    page, command = map(max, zip(*shares, strict=True))
    verdict(f"the page takes at most {page:.0%} of its allowance", page <= 1)
    verdict(f"the command is at least {1 / command:.1f}× as fast (target 1×)", command <= 1)


def _rows(
    browser: Browser, site: Path, file: Path, shares: list[tuple[float, float]]
) -> Iterator[list[str]]:
    commands = (
        [Path(sys.executable).with_name("cartlab"), "fit", file, "--target", "y"],
        [sys.executable, Path(__file__).with_name("peer_script.py"), file],
    )
    for (rows, columns), allowed in TARGETS.items():
        for task, classes in (("3 classes", 3), ("regression", 0)):
            write_table(file, Case("", rows, columns - 1, classes, "", None))
            page = median(_on_the_page(browser, site, file) for _ in range(3))
            runs = (partial(subprocess.run, c, check=True, capture_output=True) for c in commands)
            ours, theirs = race(*runs)
            shares.append((page / allowed, ours / theirs))
            times = map(ms, (page, ours, theirs))
            yield [f"{rows:,} × {columns}, {task}", *times, f"{theirs / ours:.1f}×"]


def write_table(file: Path, case: Case) -> None:
    """Every fourth column has six categories, and one cell in fifty is empty."""
    X, y = case.data()
    columns: list[Any] = []
    for place, values in enumerate(X.T):
        cells = values.round(4).tolist()
        if place % 4 == 3:
            cells = ["abcdef"[code] for code in (values + 3).clip(0, 5).astype(int).tolist()]
        gaps = (Seeded(place).uniform(len(y)) < 0.02).tolist()
        columns.append(["" if gap else cell for cell, gap in zip(cells, gaps, strict=True)])
    with file.open("w", newline="") as out:
        header = [*(f"x{place}" for place in range(len(columns))), "y"]
        csv.writer(out).writerows([header, *zip(*columns, y.tolist(), strict=True)])


def _on_the_page(browser: Browser, site: Path, file: Path) -> float:
    """The first file of a new visit, chosen once the page has had three seconds to start."""
    with serve(site) as base, browser.new_page() as page:
        page.goto(base + "your-data/")
        page.wait_for_timeout(2 * SETTLE_MS)
        page.evaluate(_TIME)
        page.get_by_label("Choose a file").set_input_files(file)
        return float(page.evaluate("window.timed")) / 1000
