"""Builds the course's site, and holds the command. None of this is sent to the browser."""
