"""Reading the web without a remote model: questions, extraction and search results."""
