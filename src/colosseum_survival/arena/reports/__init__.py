"""A result as text, CSV, HTML and plots."""
