"""From a table to an honestly scored tree. The "Your data" page and `cartlab fit` both run this."""

from cartlab.study.fitting import Study, fit_table

__all__ = ["Study", "fit_table"]
