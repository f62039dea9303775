"""Spans: recorded once, kept in our table, copied to Langfuse."""
