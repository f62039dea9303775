"""The database: connections, column types and migrations."""
