import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT

SOURCES = (path.relative_to(ROOT / "docs").as_posix() for path in (ROOT / "docs").rglob("*.md"))
PAGES = sorted(name.replace(".md", "/").removesuffix("index/") for name in SOURCES)
AUDIT = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const {violations} = await axe.run(document, {runOnly, resultTypes: ["violations"]});
  return violations.map(({id, nodes}) => `${id} ×${nodes.length}: ${nodes[0].html.slice(0, 160)}`);
}"""
CUT_OFF = """() =>
  [...document.querySelectorAll(
    ".cart-view :is(text, .cart-node, .cart-bar, li, section), .cart-control")]
  .filter(part => {
    const [own, frame] = [part, part.closest(".cart-view, .cart-stage")]
      .map(element => element.getBoundingClientRect());
    return Math.max(frame.left - own.left, own.right - frame.right,
                    frame.top - own.top, own.bottom - frame.bottom) > 3;
  }).map(part => `${part.closest("cart-figure").id}: ${part.textContent}`)"""


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_a_page_is_accessible_and_nothing_sticks_out(new_visit, path, width, scheme):
    visit = new_visit(viewport={"width": width, "height": 844}, color_scheme=scheme)
    page = visit.without_python(path)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(CUT_OFF) == []
    for button in page.locator(".cart-try").all():
        button.dispatch_event("click")
        assert page.evaluate(CUT_OFF) == []
    page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    assert page.evaluate(AUDIT) == []
    page.set_viewport_size({"width": 640, "height": 400})  # a laptop's screen at 200%
    assert page.evaluate("document.documentElement.scrollWidth") <= 640


@pytest.mark.parametrize(
    "path", [path for path in PAGES if path.count("/") == 2 and "lessons" in path]
)
def test_without_javascript_a_lesson_reads_as_a_book(new_visit, path):
    visit = new_visit(java_script_enabled=False, viewport={"width": 360, "height": 844})
    visit.page.goto(visit.base + path)
    parts = "cart-figure pre, figcaption, .cart-outcome, .cart-option, .cart-code code, .cart-hint"
    assert (
        visit.page.locator(parts).count()
        == visit.page.locator(parts).filter(visible=True).count()
        >= 14  # the smallest lesson that the rules allow
    )
    assert visit.page.locator(".md-content button:not(.cart-worked):visible").count() == 0
    assert visit.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_on_a_phone_a_step_and_the_change_that_it_makes_are_on_screen_together(new_visit):
    visit = new_visit(viewport={"width": 390, "height": 844})
    figure = visit.open("playground/#playground", "playground")
    visit.page.locator("cart-steps").get_by_role("button", name="Next").click()
    figure.steps.nth(1).get_by_role("button", name="/split").click()
    expect(figure.readout("Leaves")).to_have_text("4")
    expect(figure.steps.nth(1).locator(".cart-outcome")).to_be_in_viewport(ratio=1)
    plane, card = figure.element.locator(".cart-panel").first, visit.page.locator("cart-steps")
    top = plane.bounding_box()["y"]
    assert 48 < top < top + plane.bounding_box()["height"] < card.bounding_box()["y"]
