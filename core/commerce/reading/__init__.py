"""Reading what customers type, by rule and with no model. The words are in data/languages."""
