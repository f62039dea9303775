"""A client's A/B tests."""
