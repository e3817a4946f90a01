import pytest
from playwright.sync_api import expect

PAGE = "lessons/predictions/"


def test_the_cutoff_the_matrix_and_the_roc_curve_move_together(warm):
    figure = warm.open(PAGE, "cutoff-roc")
    cells = figure.element.locator(".cart-matrix strong")
    expect(cells).to_have_text(["238", "665", "962", "135"])

    figure.drag(1, (0.5, 300), (0.1, 300))
    expect(cells).to_have_text(["18", "885", "527", "570"])
    expect(figure.readout("Recall")).to_have_text("98%")
    (dot,) = figure.scene["panels"][0]["view"]["marks"]
    assert (dot["x"], dot["y"]) == (570 / 1097, 885 / 903)

    figure.drag(0, (0.52, 0.98), (0.09, 0.69))
    expect(cells).to_have_text(["282", "621", "996", "101"])
    assert figure.state["cutoff"] == 64

    figure.element.get_by_role("slider", name="Cutoff").press("End")
    expect(cells).to_have_text(["903", "0", "1,097", "0"])
    expect(figure.readout("AUC")).to_have_text("0.88")


@pytest.mark.parametrize(
    ("figure_id", "start", "end", "state"),
    [
        ("penguin-leaves", (188, 37), (226, 35), {"flipper": 226, "bill": 35}),
        ("cutoff-tree", (50, 0.5), (70, 0.5), {"cutoff": 70, "threshold": "learned"}),
        ("cutoff-matrix", (0.5, 300), (0.9, 300), {"cutoff": 90}),
        ("cutoff-costs", (0.5, 0.6), (0.17, 0.6), {"cutoff": 17, "miss": 1000}),
    ],
)
def test_a_drag_ends_where_the_pointer_does(warm, figure_id, start, end, state):
    figure = warm.open(PAGE, figure_id)
    figure.drag(0, start, end)
    assert figure.state == state


def test_a_cell_of_the_matrix_opens_to_its_leaves(warm):
    warm.open(PAGE, "cutoff-matrix").button("665").click()
    expect(warm.page.get_by_text("44 + 127 + 190 + 304 = 665")).to_be_visible()


def test_each_edge_of_the_review_band_can_be_dragged(warm):
    figure = warm.open(PAGE, "cutoff-review")
    figure.drag(0, (0.45, 300), (0.3, 300))
    figure.drag(0, (0.55, 300), (0.7, 300))
    expect(figure.readout("Sent to review")).to_have_text("33%")
    assert figure.state == {"low": 30, "high": 70}
