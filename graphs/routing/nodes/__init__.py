"""Nodes of the routing graph. Their rules live in `core`."""
