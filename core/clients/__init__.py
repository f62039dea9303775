"""Client businesses, their sites, and the templates that they start from."""
