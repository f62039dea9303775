"""Checking a random share of automatic answers, to learn how often they are wrong."""
