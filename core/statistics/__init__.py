"""Pure functions of counts and sums. What cannot be computed is None, never a number."""
