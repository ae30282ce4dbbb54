"""Runs the task files of Online-Mind2Web and WebVoyager, and writes what their judges read: `python -m bench.web`."""
