"""A shop's three specialists: information, transaction and booking."""
