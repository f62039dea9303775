"""The graph that answers one chat message."""
