"""The guard, the supervisor, and the specialists with their prompts and tools."""
