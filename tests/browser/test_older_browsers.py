"""What came after the oldest supported browsers is taken away, to see that nothing needs it."""

from playwright.sync_api import expect

from tests.browser import server
from tests.browser.test_offline import save

MOWERS = "lessons/lawn-mowers/"
AT_THE_FLOOR = """
for (const [owner, names] of [
  [Response, ["json"]], [Promise, ["withResolvers", "try"]], [Object, ["groupBy"]],
  [Map, ["groupBy"]], [URL, ["canParse", "parse"]], [AbortSignal, ["any"]], [Array, ["fromAsync"]],
  [Array.prototype, ["toSorted", "toReversed", "toSpliced", "with"]],
  [Set.prototype, ["union", "intersection", "difference"]],
  [Iterator.prototype, ["map", "filter", "toArray", "forEach", "some", "every", "flatMap"]],
  [HTMLElement.prototype, ["popover", "showPopover", "hidePopover", "togglePopover"]],
  [Element.prototype, ["checkVisibility"]], [window, ["requestIdleCallback"]],
]) for (const name of names) delete owner[name];
"""


def test_figures_notes_and_the_offline_copy_need_nothing_newer(new_visit, site):
    with server.serve(site) as base:
        visit = new_visit(base)
        visit.page.add_init_script(AT_THE_FLOOR)
        save(visit)
    figure = visit.open("lessons/measuring-impurity/", "impurity-bag")
    figure.update({"blue": 4})
    figure.element.locator(".cart-worked").first.click()
    expect(visit.page.locator(".cart-note")).to_contain_text("4/")


def test_a_browser_that_is_too_old_gets_the_text_and_a_message(visit):
    visit.page.goto(visit.base + MOWERS)
    expect(visit.page.locator(".cart-too-old")).to_be_hidden()
    visit.page.add_init_script("CSS.supports = () => false")
    visit.page.reload()
    expect(visit.page.locator(".cart-too-old")).to_be_visible()
    parts = visit.page.locator("cart-figure pre, .cart-outcome, .cart-code code")
    assert parts.count() == parts.filter(visible=True).count() > 10
    assert [worker.url for worker in visit.page.workers if "cartlab" in worker.url] == []
