"""The research graph: a question in, a cited report or a review out."""
