"""Tuning the search's constants by games."""
