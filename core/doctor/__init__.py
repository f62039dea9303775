"""Trying each thing that Signalbox depends on, and saying how to fix it."""
