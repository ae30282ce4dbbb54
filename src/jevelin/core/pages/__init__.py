"""One reading of a page, and what kind of thing each part of it is."""
