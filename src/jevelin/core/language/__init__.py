"""Words, dates, icons and keys, in each language that is read."""
