"""Given values, and the mask over those that are secret."""
