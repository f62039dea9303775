"""Background work, queued in the transaction that calls for it."""
