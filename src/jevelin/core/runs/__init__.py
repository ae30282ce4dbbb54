"""What a run knows, stores and reports."""
