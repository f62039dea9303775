"""Pages for the product team."""
