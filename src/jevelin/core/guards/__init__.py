"""What needs approval, and where a run and its secrets may go."""
