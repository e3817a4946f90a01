from playwright.sync_api import expect

PAGE = "lessons/measuring-impurity/"


def test_a_reader_fills_the_bag_and_rides_the_curves(warm):
    figure = warm.open(PAGE, "impurity-bag")
    dots = figure.element.locator(".cart-dot")
    figure.element.locator("[data-control=orange]").get_by_role("button", name="Add").click()
    expect(dots).to_have_count(6)
    expect(figure.readout("Gini")).to_have_text("0.444")

    dots.nth(3).click()
    expect(figure.readout("Entropy, in bits")).to_have_text("1.000")
    assert figure.state == {"blue": 3, "orange": 3}

    figure.drag(1, (0.5, 0.5), (0.99, 0.5))
    expect(figure.readout("Error")).to_have_text("0.000")
    assert figure.state == {"blue": 0, "orange": 6}


def test_error_sees_no_gain_where_gini_does(warm):
    figure = warm.open(PAGE, "impurity-gain")
    figure.element.locator(".cart-dot").nth(80).click()
    expect(figure.readout("Gain")).to_have_text("0.053")
    assert figure.facts["sides"] == [[40, 0], [40, 20]]
    figure.element.get_by_label("Error", exact=True).check()
    expect(figure.readout("Gain")).to_have_text("0.000")


def test_shuffling_moves_the_same_dots_and_piles_up_chance_gains(warm):
    figure = warm.open(PAGE, "impurity-shuffle")
    dots = figure.element.locator(".cart-dot").element_handles()
    before = [dot.get_attribute("style") for dot in dots]

    figure.button("Shuffle").click()
    expect(figure.readout("This shuffle")).to_have_text("0.0038")
    after = [dot.get_attribute("style") for dot in dots]
    assert after != before
    assert sorted(after) == sorted(before), "the dots trade places, and none is made afresh"

    figure.element.get_by_role("slider").press("End")
    expect(figure.readout("Luck does as well")).to_have_text("31%")
    assert sum(sum(series["y"]) for series in figure.scene["panels"][1]["view"]["series"]) == 1000
    expect(figure.button("Shuffle")).to_be_disabled()
