"""The stages of a step, and direct actions."""
