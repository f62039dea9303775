"""The funnel at 500,000 and at 5 million events."""
