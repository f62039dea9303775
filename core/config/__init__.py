"""The config cascade: default < global < client < site."""
