"""Invented clients with simulated visitors: what they are, their past, and their removal."""
