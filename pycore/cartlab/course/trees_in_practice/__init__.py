"""The lesson `trees-in-practice`."""
