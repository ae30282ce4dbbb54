"""Pure logic: standard library only, and no I/O except through the ports."""
