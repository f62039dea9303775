"""Paused runs that wait for a person's decision."""
