"""The calculator's parts: words to tokens, tokens to terms, and exact numbers with units."""
