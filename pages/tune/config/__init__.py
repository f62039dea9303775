"""Edit any layer of the cascade in a draft, review it, publish it, and look back."""
