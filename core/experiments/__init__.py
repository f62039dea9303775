"""A/B tests whose variants are config overlays."""
