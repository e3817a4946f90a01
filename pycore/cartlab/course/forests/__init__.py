"""The lesson `forests`."""
