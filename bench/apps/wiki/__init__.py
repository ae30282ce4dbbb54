"""The content and settings of a small company wiki."""
