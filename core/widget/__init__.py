"""The chat on a client's website: who may use it, and what it shows."""
