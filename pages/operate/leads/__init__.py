"""The Leads page."""
