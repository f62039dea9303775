"""Events, the facts that they leave, and the funnel computed from those."""
