"""Wrong code fails the check."""

from dataclasses import replace

import pytest

from cartlab.course.catalog import track
from cartlab.exercises import checking
from cartlab.exercises.source import plain_source
from tests.exercises.mutants import many_inputs, mutants


def passes(exercise, source):
    exec(source, names := exercise.given())

    def function(*arguments):
        names["rounds_left"] = iter(range(1000))
        return names[exercise.name](*arguments)

    return all(made.is_right for made in checking.attempts(exercise, function))


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("exercise", track(), ids=lambda exercise: exercise.name)
def test_a_mutant_that_passes_the_check_is_right_on_far_more_inputs(exercise):
    exercise = replace(exercise, data={})
    thorough = replace(exercise, inputs=lambda: many_inputs(exercise.name))
    every = set(mutants(source := plain_source(exercise.solution)))
    survivors = [mutant for mutant in sorted(every) if passes(exercise, mutant)]
    assert passes(thorough, source)
    assert len(survivors) <= len(every) / 4
    assert [mutant for mutant in survivors if not passes(thorough, mutant)] == []
