from playwright.sync_api import expect


def test_dragging_along_the_curves_rings_the_memorised_points(warm):
    figure = warm.open("lessons/overfitting/", "overfit-depth")
    expect(figure.readout("Memorised")).to_have_text("0")
    figure.drag(1, (1, 0.9), (9, 0.9))
    expect(figure.readout("Training accuracy")).to_have_text("100.0%")
    expect(figure.readout("Memorised")).to_have_text("17")
    assert figure.state["depth"] == 9
    points = figure.scene["panels"][0]["view"]["points"]
    assert [len(own["x"]) for own in points if own["style"] == "ringed"] == [17]
