"""What the chat model is used for, what that costs, and each client's daily budget."""
