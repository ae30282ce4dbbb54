"""The content of the Roundup tracker, and the code that runs in its environment."""
