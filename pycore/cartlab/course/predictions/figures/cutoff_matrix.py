"""Drag the cutoff across the held-out loans, and count each kind of mistake."""

from cartlab import metrics
from cartlab.course.predictions import cutoffs
from cartlab.figures import Panel, Readout, Scene, figure
from cartlab.figures.arithmetic import Worked, share_of


@figure("Two ways to be wrong", cutoffs.CUTOFF)
def cutoff_matrix(cutoff: int) -> Scene:
    result = cutoffs.outcomes(cutoff)
    caught, alarms, missed, _ = result
    recall = cutoffs.recall_of(result)
    precision = share_of(caught, caught + alarms, "denied loans defaulted")
    f1 = _f1(result)
    return Scene(
        [
            Panel("", cutoffs.columns_with_cutoff(cutoff), width=7, height=300, phone_height=170),
            Panel("", cutoffs.confusion(cutoff), width=5, height=300, phone_height=140),
        ],
        f"Denying {caught + alarms:,} loans catches {caught:,} of the {caught + missed:,} "
        f"defaults, and turns away {alarms:,} people who would have repaid.",
        readouts=[Readout("Recall", recall), Readout("Precision", precision), Readout("F1", f1)],
        facts={
            "caught": caught,
            "alarms": alarms,
            "missed": missed,
            "accuracy": cutoffs.accuracy_of(result),
            "recall": recall,
            "precision": precision,
            "f1": f1,
        },
    )


def _f1(result: metrics.Outcomes) -> Worked:
    caught, alarms, missed, _ = result
    text = f"{result.f1:.0%}"
    if not caught:
        return Worked(result.f1, text, "No default is caught, so F1 is 0.")
    precision, recall = f"{caught:,}/{caught + alarms:,}", f"{caught:,}/{caught + missed:,}"
    lines = [
        "2 × precision × recall ÷ (precision + recall)",
        f"2 × {precision} × {recall} ÷ ({precision} + {recall}) = {text}",
    ]
    return Worked(result.f1, text, "\n".join(lines))
