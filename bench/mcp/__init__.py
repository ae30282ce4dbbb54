"""jevelin's MCP server beside its peers and raw DevTools."""
