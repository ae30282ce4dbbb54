"""A run with a person beside it, in the chat or the panel."""
