"""The instructors' worksheets."""
