"""Signs of buying interest in a message."""
