"""Turning a document's file into chunks of plain text."""
