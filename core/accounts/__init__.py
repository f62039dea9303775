"""Who may do what: people, sign-ins, API keys and the audit log."""
