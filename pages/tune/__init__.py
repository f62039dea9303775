"""Pages for account managers."""
