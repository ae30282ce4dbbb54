"""Tasks, their terms, and the kinds that need a rule of their own."""
