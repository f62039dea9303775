"""Visitors who asked for a demo or left an address, and how to reach them."""
