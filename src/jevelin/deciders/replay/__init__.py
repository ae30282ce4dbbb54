"""Follows a flow's steps, and turns to another decider where the page no longer fits them."""
