"""How well questions are answered from real help centres."""
