"""What accounts for the words of a task, for the deciders and the verifier alike."""
