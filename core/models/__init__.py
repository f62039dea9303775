"""The local encoder and the optional chat model."""
