"""A verified run as a flow: recording it, filling in other values, and writing it out as a script."""
