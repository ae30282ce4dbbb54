"""Everyday goals on real apps, run through the real CLI and judged by each app's own state."""
