"""The lesson `growing-a-tree`."""
