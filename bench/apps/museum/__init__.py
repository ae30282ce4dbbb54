"""A museum's site on Wagtail: its content, and the code that runs in its environment."""
