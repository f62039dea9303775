"""Exporting and erasing one visitor, and deleting what has outlived its retention."""
