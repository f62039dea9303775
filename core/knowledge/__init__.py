"""Each client's FAQ and documents, the search over them, and what they could not answer."""
