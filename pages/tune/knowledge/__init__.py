"""The Knowledge page, a file for each section."""
