"""The things that pick actions."""
