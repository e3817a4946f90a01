import json
import random

import pytest
from playwright.sync_api import expect

from cartlab.course.catalog import figure_ids, find_figure
from cartlab.figures import Choice, Number, Toggle
from cartlab.site.lessons import read_lessons
from tests.browser.visit import CLIPBOARD, copied_by
from tests.conftest import ROOT
from tests.scenes import assert_same_scene, ends, random_value

PAGES = [f"lessons/{lesson.slug}/" for lesson in read_lessons(ROOT / "docs")]
PAGES += ["", "playground/", "instructors/worksheets/"]
FOLLOW = """href => document.body.appendChild(
  Object.assign(document.createElement("a"), { href })).click()"""


@pytest.fixture(scope="module")
def listed(site):
    return {entry["id"]: entry for entry in json.loads((site / "figures.json").read_text())}


def test_the_site_lists_every_figure_of_the_catalog(listed):
    assert sorted(listed) == figure_ids()
    assert {entry["page"] for entry in listed.values()} == set(PAGES)


def move_to(figure, control, value):
    """Use the control's own widget, as a reader would."""
    widget = figure.element.locator(f"[data-control={control.name}]")
    if isinstance(control, Number) and control.typed:
        widget.get_by_role("spinbutton").fill(str(value))
    elif isinstance(control, Number):
        widget.get_by_role("slider").press("Home" if value == control.min else "End")
    elif isinstance(control, Toggle):
        widget.get_by_role("checkbox").set_checked(value)
    elif isinstance(control, Choice) and widget.locator("select").count():
        widget.locator("select").select_option(value)
    elif isinstance(control, Choice):
        widget.get_by_label(control.options[value], exact=True).check()
    else:
        figure.update({control.name: value})


@pytest.mark.parametrize("path", PAGES)
def test_each_figure_agrees_with_native_python_and_its_link_reopens_it(new_visit, listed, path):
    visit, links = new_visit(**CLIPBOARD), {}
    visit.page.goto(visit.base + path)
    for figure_id, entry in listed.items():
        if entry["page"] == path:
            figure = visit.figure(figure_id).until("live")
            try_out(figure, find_figure(figure_id), entry["tasks"])
            links[figure_id] = copied_by(figure, "Copy link"), figure.scene
    assert links
    assert not [url for url in visit.requests if "/rest." in url], "the start-up packs fell short"

    visit.page.close()
    fresh = new_visit()
    for figure_id, (link, scene) in links.items():
        if fresh.page.url == "about:blank":
            fresh.page.goto(link)
        else:
            fresh.page.evaluate(FOLLOW, link)
        assert fresh.figure(figure_id).until("live").scene == scene


def try_out(figure, native, tasks):
    assert_same_scene(figure.scene, native())

    for step in figure.steps.all():
        expect(step.locator(".cart-outcome > *").first).to_be_hidden()
        step.locator(".cart-try").click()
        assert figure.state == json.loads(step.get_attribute("data-set"))
        expect(step.locator(".cart-outcome > *").first).to_be_visible()
        assert_same_scene(figure.scene, native(**figure.state))

    for task_id, solution in tasks.items():
        task = figure.page.locator(f"#{task_id}")
        for state, result in ((native.state({}), "wrong"), (solution, "right")):
            figure.update(state)
            task.get_by_role("button", name="Check").click()
            expect(task).to_have_attribute("data-result", result)

    for control in native.controls:
        figure.update(native.state(control.when))
        for value in ends(control):
            move_to(figure, control, value)
            if isinstance(control, Number) and control.ends:
                value = min(value, control.ends[1](figure.state[control.ends[0].name]))
            assert figure.state[control.name] == value
            assert_same_scene(figure.scene, native(**figure.state))

    chance = random.Random(2)
    for _ in range(3):
        state = {control.name: random_value(control, chance) for control in native.controls}
        figure.update(state)
        assert_same_scene(figure.scene, native(**state))

    figure.until("live")
    expect(figure.element.locator(".cart-panels > * > .cart-view > *")).to_have_count(
        len(native().panels)
    )
