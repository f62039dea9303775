"""A client's catalog of venues, and finding those that a visitor wishes for."""
