"""Code as learners might write it, put through the real service."""

import json
from pathlib import Path

from cartlab.workers import exercises as service


def other_solution(exercise):
    """A right answer that is written, and settles ties, unlike the model one."""
    return (Path(__file__).parent / "other_solutions" / f"{exercise.name}.txt").read_text()


def submit(code, exercise_id="", action=None):
    printed = []
    action = action or (service.check if exercise_id else service.run)
    report = json.loads(action(printed.append, exercise_id, code))
    return report | {"details": dict(report["details"]), "printed": "".join(printed)}
