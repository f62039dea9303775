"""Rules, tables and queries, one package per subject. Knows no web or graph framework."""
