"""Runs goals through the built extension's panel, in real browsers, beside the command line."""
