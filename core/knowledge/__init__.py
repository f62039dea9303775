"""Each client's FAQ and the search over it."""
