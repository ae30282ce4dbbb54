"""Jev, TypeSafe's System One model, as a decider. Only `client` needs more than the standard library."""
