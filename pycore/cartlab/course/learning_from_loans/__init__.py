"""The lesson `learning-from-loans`."""
