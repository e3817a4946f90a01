"""The lesson `reading-a-tree`."""
