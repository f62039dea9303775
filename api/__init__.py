"""HTTP routes, mounted at /api on the console's port."""
