"""Each specialist's suite: conversations in YAML, with what every turn must come to."""
