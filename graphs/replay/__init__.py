"""Replaying past conversations under a draft of the config."""
