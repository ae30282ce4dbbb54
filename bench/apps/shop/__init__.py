"""A small Django project: the back office of a homeware shop."""
