"""Actions, and what came of them."""
