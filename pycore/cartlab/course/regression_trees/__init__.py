"""The lesson `regression-trees`."""
