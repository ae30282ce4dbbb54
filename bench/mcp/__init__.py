"""jevelin's MCP server beside jev-ra, Playwright MCP and raw DevTools: `python -m bench.mcp`."""
