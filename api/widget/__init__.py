"""What a visitor's browser calls. It holds no API key."""
