"""What a message asks for: rules first, then the client's trained classifier."""
