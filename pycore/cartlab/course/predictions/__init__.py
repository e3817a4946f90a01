"""The lesson `predictions`."""
