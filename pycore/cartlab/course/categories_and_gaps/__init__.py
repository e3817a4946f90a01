"""The lesson `categories-and-gaps`."""
