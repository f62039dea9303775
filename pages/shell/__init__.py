"""Sign-in check and navigation."""
