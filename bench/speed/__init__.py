"""Times each feature through each interface, beside the peers: `python -m bench.speed`."""
