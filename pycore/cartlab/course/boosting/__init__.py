"""The lesson `boosting`."""
