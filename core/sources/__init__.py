"""Where research looks things up, and the executor that calls those places safely."""
