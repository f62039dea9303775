about: No intents, signals or FAQ of its own. Import a FAQ, intent examples, or both.
