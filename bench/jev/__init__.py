"""Counts what jevelin sends to a System One provider."""
