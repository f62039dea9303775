"""A client's test questions, and how the assistant fares with them."""
