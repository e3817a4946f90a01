"""The `cartlab` command."""
