"""Every page with figures, at full speed and with its main thread slowed four times."""

import json
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.report import ms, table
from tests.browser.server import serve

_SLOWEST_STEP = """async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  let slowest = 0;
  for (const button of document.querySelectorAll(".cart-try")) {
    button.scrollIntoView();
    await painted();
    await painted();
    const began = performance.now();
    button.click();
    await painted();
    slowest = Math.max(slowest, performance.now() - began);
  }
  return slowest;
}"""
_ALL_LIVE = "!document.querySelector('cart-figure:not([data-state=live])') && performance.now()"


def run(browser: Browser, site: Path) -> None:
    """Measure and print everything."""
    headings = ["Page", "Every figure live", "Slowest step", "Live, slowed", "Step, slowed"]
    table("Every page", headings, _rows(browser, site))


def _rows(browser: Browser, site: Path) -> Iterator[list[str]]:
    listed = json.loads((site / "figures.json").read_text())
    with serve(site) as base:
        for path in dict.fromkeys(entry["page"] for entry in listed):
            times = [time for rate in (1, 4) for time in _visit(browser, base + path, rate)]
            yield [path or "home", *(ms(time / 1000) if time else "" for time in times)]


def _visit(browser: Browser, address: str, rate: int) -> tuple[float, float]:
    with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
        page.goto(address)
        return page.wait_for_function(_ALL_LIVE).json_value(), page.evaluate(_SLOWEST_STEP)
