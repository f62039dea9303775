"""Times, errors and cost across runs."""
