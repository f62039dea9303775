"""Finding conversations. The index is written after a turn, not as part of it."""
