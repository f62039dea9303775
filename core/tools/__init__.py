"""What specialists can do besides talk: calculate, and run code in a sandbox."""
