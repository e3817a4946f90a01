"""The lesson `pruning`."""
