"""Keeping to the rate limits of outside services, across processes."""
