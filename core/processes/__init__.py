"""The running processes, and the work that waits for them."""
