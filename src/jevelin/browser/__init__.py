"""Chrome, Chromium or Edge, driven through the DevTools protocol."""
