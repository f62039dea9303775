"""Spans: recorded once, kept in our table, summed up by the worker, copied to Langfuse."""
