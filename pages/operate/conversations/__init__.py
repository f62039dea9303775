"""Searching conversations, reading one, and taking it over."""

from pages.operate.conversations.main import page

__all__ = ["page"]
