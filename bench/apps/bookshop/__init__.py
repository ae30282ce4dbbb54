"""A bookshop on django-oscar: its content, and the code that runs in its environment."""
