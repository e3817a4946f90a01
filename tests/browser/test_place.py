"""The reader's place survives search, the glossary, Back and a later visit."""

import pytest
from playwright.sync_api import expect

MOWERS = "lessons/lawn-mowers/"
WIDTHS = pytest.mark.parametrize("width", [390, 1280])
IS_AT_TOP = """id => {
  const top = document.getElementById(id)?.getBoundingClientRect().top;
  return top >= 40 && top < 200;
}"""


def lesson(new_visit, width, fragment=""):
    visit = new_visit(
        viewport={"width": width, "height": 844}, has_touch=width < 600
    ).with_no_python()
    visit.page.goto(visit.base + MOWERS + fragment)
    expect(visit.page.locator("cart-figure[data-state]").first).to_be_attached()
    return visit


def search_for(page, words, address):
    if page.viewport_size["width"] < 600:
        page.locator(".md-header label[for=__search]").first.click()
    box = page.get_by_role("textbox", name="Search")
    box.fill("")
    box.press_sequentially(words)
    page.locator(f".md-search-result a[href$='{address}']").first.dispatch_event("click")


@WIDTHS
def test_a_search_result_lands_on_its_heading_and_back_returns(new_visit, width):
    page = lesson(new_visit, width, "#parallel").page
    page.wait_for_function(IS_AT_TOP, arg="parallel")
    search_for(page, "riding mower purity", "lawn-mowers/#to-purity")
    page.wait_for_function(IS_AT_TOP, arg="to-purity")
    search_for(page, "price on every leaf", "pruning/#cost-complexity")
    page.wait_for_function(IS_AT_TOP, arg="cost-complexity")
    for heading in ("to-purity", "parallel"):
        page.go_back()
        page.wait_for_function(IS_AT_TOP, arg=heading)


@WIDTHS
def test_steps_and_the_place_survive_the_glossary_a_reload_and_a_later_visit(new_visit, width):
    visit = lesson(new_visit, width, "#mower-split")
    page, figure = visit.page, visit.figure("mower-split")
    for step in figure.steps.all()[:2]:
        if not step.is_visible():
            page.locator("cart-steps[for=mower-split]").get_by_role("button", name="Next").click()
        step.locator(".cart-try").click()
    state = figure.state

    def check_steps():
        tried = figure.steps.evaluate_all("all => all.map(step => 'tried' in step.dataset)")
        assert tried == [True, True, False]
        expect(figure.steps.nth(1)).to_have_attribute("data-current", "")
        assert figure.state == state

    page.locator("#parallel").evaluate("heading => heading.scrollIntoView()")
    page.wait_for_function("history.state?.y === scrollY")
    page.locator("a[data-note]").last.dispatch_event("click")
    page.get_by_role("link", name="Open the glossary").dispatch_event("click")
    page.wait_for_url("**/glossary/**")
    page.wait_for_function(IS_AT_TOP, arg=page.url.partition("#")[2])
    for comes_back in (page.go_back, page.reload):
        comes_back()
        page.wait_for_function(IS_AT_TOP, arg="parallel")
        check_steps()
    page.goto(visit.base)
    page.goto(visit.base + MOWERS)
    check_steps()


def test_opening_a_lesson_from_the_list_keeps_its_saved_section(new_visit):
    visit = lesson(new_visit, 1280, "#parallel")
    page = visit.page
    page.wait_for_function("Object.values(localStorage).join().includes('parallel')")
    for path in ("lessons/pruning/", MOWERS, ""):
        page.goto(visit.base + path)
    link = page.get_by_role("link", name="Continue where you left off")
    expect(link).to_have_attribute("href", f"{visit.base}{MOWERS}#parallel")
