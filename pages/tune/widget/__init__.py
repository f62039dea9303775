"""The Widget page."""
