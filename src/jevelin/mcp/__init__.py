"""The MCP server. The tools themselves are in `api/tools/`."""
