"""What is known about a visitor."""
