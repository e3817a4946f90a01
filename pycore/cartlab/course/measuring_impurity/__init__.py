"""The lesson `measuring-impurity`."""
