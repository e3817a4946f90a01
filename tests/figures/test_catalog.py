import json
import random

import pytest

from cartlab.course.catalog import figure_ids, find_figure
from cartlab.figures.scene import encode
from tests.scenes import random_value


@pytest.mark.parametrize("figure_id", figure_ids())
def test_random_states_give_whole_scenes_that_keep_their_layout_and_repeat(figure_id):
    figure, chance = find_figure(figure_id), random.Random(1)
    opening = encode(figure())
    layout = [(panel.width, panel.height) for panel in figure().panels]
    for _ in range(25):
        scene = figure(**{c.name: random_value(c, chance) for c in figure.controls})
        assert [(panel.width, panel.height) for panel in scene.panels] == layout
        assert scene.summary in json.loads(encode(scene))["text"]
        assert scene.facts.keys() == figure().facts.keys()
    assert (encode(figure()) == opening) is True, "drawing other states changed a cached object"
