"""A model as text, rules or code, and what it relies on."""
