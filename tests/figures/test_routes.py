from cartlab.course.home.figures.first_tree import first_tree
from cartlab.course.playground.figures.playground import playground


def test_a_route_is_told_as_questions_and_answers():
    assert first_tree().summary == (
        "Is y ≤ 0.1? Yes. Is x ≤ −1.01? No. Is y ≤ −0.355? Yes. "
        "So the tree predicts orange (38 of 39 in that leaf)."
    )
    assert playground(predict=[0, 1]).summary == (
        "Is y ≤ 0.265? No. So the tree predicts blue (45 of 48 in that leaf)."
    )
