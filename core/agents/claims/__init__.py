"""Reading the sentences of a worded reply, and comparing each with its sources."""
