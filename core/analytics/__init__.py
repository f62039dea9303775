"""Events, and the funnel computed from them."""
