"""A city's open data on Datasette: its content, and the code that runs in its environment."""
