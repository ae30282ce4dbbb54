"""What the tests stand on: a site that records what it receives, a browser, and the command line."""
