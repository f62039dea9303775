"""The Intents page: one module per section."""
