"""From pressing a button in an exercise until its answer is drawn."""

from pathlib import Path
from statistics import median

from playwright.sync_api import Page, Playwright

from benchmarks.network import Link, host_behind
from benchmarks.report import ms, table, verdict
from benchmarks.startup import RUNS, SETTLE_MS, time_visit
from benchmarks.stock import ROOT
from cartlab.course.catalog import track
from cartlab.exercises.source import mistaken, solution_of
from cartlab.site.lessons import read_lessons
from tests.browser import chromium
from tests.browser.server import serve

CHECKS = 9
_PRESS = Path(__file__).with_name("press-exercise.js")


def run(playwright: Playwright, site: Path, stock: Path) -> None:
    """Measure and print everything."""
    runs = [
        (time_visit(playwright, stock, "", Link())[1], *_starts(playwright, site))
        for _ in range(RUNS)
    ]
    base, first, again = map(median, zip(*runs, strict=True))
    rows = [("stock start-up", base), ("the first Run", first), ("Stop, then Run", again)]
    table("Starting", ["", "Time", "Of stock"], ([n, ms(t), f"{t / base:.2f}"] for n, t in rows))
    worst = max(first, again) / base
    verdict(f"a cold run takes {worst:.2f} of stock (target 0.5)", worst <= 0.5)

    times = _checks(playwright, site)
    headings = ["Exercise", "Solution", "Slowest mistake"]
    table("Check", headings, ([name, *map(ms, pair)] for name, pair in times.items()))
    slowest = max(map(max, times.values()))
    verdict(f"the slowest warm check takes {ms(slowest)} (target 100)", slowest <= 0.1)


def _starts(playwright: Playwright, site: Path) -> tuple[float, float]:
    """In a new browser, with the editor never focused, so that nothing has a head start."""
    with serve(site, handler=host_behind(Link())) as base, chromium.launch(playwright) as browser:
        page = browser.new_page()
        _open(page, f"{base}lessons/measuring-impurity/#write-gini")
        first = _press(page, "write-gini", "print(1)", "Run")
        page.evaluate("start('write-gini', 'while True: pass', 'Run')")
        page.wait_for_timeout(300)
        return first, _press(page, "write-gini", "print(1)", "Stop", "Run")


def _checks(playwright: Playwright, site: Path) -> dict[str, tuple[float, float]]:
    slugs, times = {lesson.number: lesson.slug for lesson in read_lessons(ROOT / "docs")}, {}
    with serve(site) as base, chromium.launch(playwright) as browser:
        page = browser.new_page()
        for exercise in track():
            _open(page, f"{base}lessons/{slugs[exercise.place[0]]}/#{exercise.id}")
            codes = [solution_of(exercise), *(mistaken(exercise, m) for m in exercise.mistakes)]
            right, *wrong = (
                median(_press(page, exercise.id, code, "Check") for _ in range(CHECKS))
                for code in codes
            )
            times[exercise.name] = right, max(wrong)
    return times


def _open(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_selector("cart-figure[data-state=live]")
    page.wait_for_timeout(SETTLE_MS)
    page.add_script_tag(path=_PRESS)


def _press(page: Page, exercise_id: str, code: str, *buttons: str) -> float:
    return float(page.evaluate("given => timed(...given)", [exercise_id, code, *buttons])) / 1000
