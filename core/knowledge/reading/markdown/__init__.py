"""Markdown as the site generators write it, taught to markdown-it as rules of its own."""
