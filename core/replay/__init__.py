"""Past conversations as a what-if reads them, and what it reports."""
