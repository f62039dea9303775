"""Backing up while serving, and restoring into either database."""
