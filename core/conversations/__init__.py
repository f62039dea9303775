"""Transcripts, turns, and the lease that runs one turn at a time."""
