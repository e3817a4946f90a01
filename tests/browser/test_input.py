"""A press means the same whenever it is made, and a picture never passes for another state's."""

import random
from itertools import groupby

import pytest
from playwright.sync_api import expect

from cartlab.site.lessons import read_lessons
from tests.conftest import ROOT

PAGES = [f"lessons/{lesson.slug}/" for lesson in read_lessons(ROOT / "docs")]
PAGES += ["playground/", "instructors/worksheets/"]
PAGES.remove("lessons/regression-trees/")  # it has only sliders
BY_HAND = "lessons/growing-a-tree/#growth-by-hand"

# What can be pressed in a figure, each by a name that does not depend on the state.
PRESSABLE = """figure => {
  const all = selector => [...figure.querySelectorAll(selector)];
  const named = part => `${part.closest("[data-control]")?.dataset.control} ${part.textContent}`;
  return Object.fromEntries([
    ...all(".cart-controls button").map(part => [`button ${named(part)}`, part]),
    ...all(".cart-controls [type=radio]").map(part => [`choice ${named(part.parentNode)}`, part]),
    ...all(".cart-node:not([data-note])").map(part => [`node ${part.dataset.link}`, part]),
    ...all(".cart-dot.is-clickable").map((part, place) => [`dot ${place}`, part]),
  ]);
}"""
NAMES = f"figure => Object.keys(({PRESSABLE})(figure))"
PRESS = f"""(figure, name) =>
  ({PRESSABLE})(figure)[name]?.dispatchEvent(new MouseEvent("click", {{ bubbles: true }}))"""


def before_python(new_visit, path):
    """A visit whose Python waits, and the function that lets it start."""
    visit, held = new_visit(service_workers="block"), []
    visit.context.route("**/worker.*.js", lambda route: held.append(route))
    visit.page.goto(visit.base + path)
    for event in ("beforeprint", "afterprint"):
        visit.page.evaluate("name => dispatchEvent(new Event(name))", event)
    expect(visit.page.locator(".cart-view:empty")).to_have_count(0)
    return visit, lambda: held[0].continue_()


@pytest.mark.parametrize("path", PAGES)
def test_presses_before_python_is_live_count_as_they_do_afterwards(new_visit, path):
    visit, start_python = before_python(new_visit, path)
    chance, presses = random.Random(4), {}
    for element in visit.page.locator("cart-figure").all():
        kinds = [list(own) for _, own in groupby(element.evaluate(NAMES), lambda n: n.split()[0])]
        for turn in range(7 if kinds else 0):
            name = chance.choice(kinds[turn % len(kinds)])
            if name in element.evaluate(NAMES):
                presses.setdefault(element.get_attribute("id"), []).append(name)
                element.evaluate(PRESS, name)
    assert presses
    start_python()
    for figure_id, names in presses.items():
        figure = visit.figure(figure_id).until("live")
        early = figure.state
        figure.update(figure.element.evaluate("figure => figure.opening"))
        for name in names:
            figure.element.evaluate(PRESS, name)
            live = figure.state
        assert early == live, (figure_id, names)


def test_the_model_that_was_chosen_is_tested_and_the_look_is_not_forgotten(new_visit):
    path = "lessons/trees-in-practice/"
    visit, start_python = before_python(new_visit, path)
    figure = visit.figure("capstone-test")
    figure.update_soon({"model": "forest"})
    figure.button("Open the test set").click()
    start_python()
    (look,) = figure.until("live").state["looks"]
    assert "-forest-" in look

    figure.button("Reset").click()
    visit.context.unroute_all()
    figure = visit.open(path, "capstone-test")
    assert figure.state["looks"] == [look]
    figure.button("Open the test set").click()
    expect(figure.element.locator("tbody tr").nth(1)).to_contain_text("spoiled")


def test_a_cut_is_made_where_the_reader_has_just_typed(visit):
    figure = visit.open(BY_HAND, "growth-by-hand")
    x, y = figure.element.get_by_role("spinbutton").all()
    x.fill("0.25")
    figure.button("Cut here").dispatch_event("click")
    assert figure.state["cuts"] == ["x_0.25_1.5"]

    y.fill("")
    y.blur()
    x.fill("")
    x.press_sequentially("15")
    x.blur()
    expect(figure.element.get_by_role("alert")).to_contain_text("15")
    assert figure.state["cursor"] == [0.25, 1.5]
    assert (x.input_value(), y.input_value()) == ("0.25", "1.5")


@pytest.mark.parametrize(
    ("path", "figure_id", "mine"),
    [
        (BY_HAND, "growth-by-hand", {"cuts": ["x_0.25_1.5"]}),
        ("playground/", "playground", {"dataset": "blobs", "seed": 9}),
    ],
)
def test_steps_that_replace_the_readers_own_work_can_be_undone(visit, path, figure_id, mine):
    figure = visit.open(path, figure_id)
    figure.update(mine)
    before = figure.state
    for step in figure.steps.all()[:2]:
        step.locator(".cart-try").click()
    assert figure.state != before
    visit.page.get_by_role("button", name="Bring back my settings").click()
    assert figure.state == before
    expect(visit.page.get_by_role("button", name="Bring back my settings")).to_be_hidden()


def test_another_states_picture_is_not_printed(new_visit):
    visit, start_python = before_python(new_visit, "instructors/worksheets/?worksheet.seed=42")
    figure = visit.figure("worksheet")
    visit.page.emulate_media(media="print")
    expect(figure.element.locator(".cart-paper")).to_be_hidden()
    expect(figure.element.locator(".cart-unprinted")).to_be_visible()
    start_python()
    expect(figure.element.locator(".cart-paper")).to_contain_text("42", use_inner_text=True)
    expect(figure.element.locator(".cart-unprinted")).to_be_hidden()


def test_a_slider_ends_where_the_tree_does(visit):
    figure = visit.open("lessons/lawn-mowers/", "mower-growth")
    for root in figure.element.get_by_role("radio").all():
        root.check()
        (slider := figure.element.get_by_role("slider")).press("End")
        last, scene = slider.input_value(), figure.scene
        assert f"Cut {last} asks" in scene["summary"]
        assert "growth stops" in scene["summary"]
