"""The lesson `lawn-mowers`."""
