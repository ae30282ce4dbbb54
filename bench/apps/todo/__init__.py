"""The list that TodoMVC starts with, and the script that shows its storage to the judge."""
