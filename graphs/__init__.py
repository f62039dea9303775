"""LangGraph topology, state and thin nodes; starting and resuming runs."""
