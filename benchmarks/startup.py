"""From navigation to a working page, beside stock Pyodide, with a cold cache."""

from pathlib import Path
from statistics import median

from playwright.sync_api import Playwright

from benchmarks.network import Link, body_of, host_behind
from benchmarks.report import ms, table, verdict
from tests.browser import chromium
from tests.browser.server import serve

RUNS = 5
SETTLE_MS = 1500  # a reader's browser is not still starting up when they follow a link
PAGES = ("lessons/lawn-mowers/", "playground/")
LINKS = {"loopback": (0, 0), "20 Mbit/s": (20e6, 0.03)}
_WATCH = Path(__file__).with_name("watch-start.js")


def run(playwright: Playwright, site: Path, stock: Path) -> None:
    """Measure and print everything."""
    for path in (*site.rglob("*"), *stock.rglob("*")):
        if path.is_file():
            body_of(path)  # compress now, off the clock
    rows, live, step, sizes = [], {}, {}, []
    for name, speed in LINKS.items():
        visits = [(stock, ""), *((site, page) for page in PAGES)]
        runs = [
            [time_visit(playwright, *visit, Link(*speed)) for visit in visits] for _ in range(RUNS)
        ]
        base, *ours = (
            [median(x) for x in zip(*own, strict=True)] for own in zip(*runs, strict=True)
        )
        rows.append([f"stock, {name}", "", ms(base[1]), f"{base[2] / 1e6:.2f} MB"])
        for page, (stepped, ready, size) in zip(PAGES, ours, strict=True):
            shares = (f"{ms(time)} ({time / base[1]:.2f})" for time in (stepped, ready))
            rows.append([f"{page}, {name}", *shares, f"{size / 1e6:.2f} MB"])
        step[name], live[name] = (max(own[i] for own in ours) / base[1] for i in (0, 1))
        sizes += [size for *_, size in ours]
    table("Start-up", ["Page", "Drawn, and a step answered", "Python live", "Transferred"], rows)
    slow, fast = "20 Mbit/s", "loopback"
    verdict(f"a step is answered in {step[slow]:.3f} of stock (target 0.167)", step[slow] <= 1 / 6)
    verdict(f"live in {live[fast]:.2f} of stock on loopback (target 0.45)", live[fast] <= 0.45)
    verdict(f"live in {live[slow]:.2f} of stock at {slow} (target 0.65)", live[slow] <= 0.65)
    verdict(f"{max(sizes) / 1e6:.2f} MB is transferred (target 8)", max(sizes) <= 8e6)


def time_visit(
    playwright: Playwright, folder: Path, path: str, link: Link
) -> tuple[float, float, int]:
    """In a new browser: seconds until a step is answered, seconds until live, and bytes."""
    with serve(folder, handler=host_behind(link)) as base, chromium.launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.add_init_script(path=_WATCH)
        page.wait_for_timeout(SETTLE_MS)
        page.goto(base + path, wait_until="load")
        if path:
            stepped, ready = page.evaluate("Promise.all([window.stepped, window.live])")
        else:
            stepped = ready = page.evaluate("window.ready")
        page.wait_for_timeout(SETTLE_MS)  # what is fetched afterwards counts too
        return stepped / 1000, ready / 1000, link.sent
