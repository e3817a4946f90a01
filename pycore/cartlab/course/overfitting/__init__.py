"""The lesson `overfitting`."""
