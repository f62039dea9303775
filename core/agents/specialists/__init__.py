"""One module per kind of specialist. Each turns a brief into a report."""
