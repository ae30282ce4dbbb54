"""The browser extension's adapters and their wiring. It runs on Pyodide, so it imports only the standard library."""
