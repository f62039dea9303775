"""The queue of reviews, beside the one that is open."""
