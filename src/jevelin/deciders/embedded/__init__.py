"""The decider that runs on this machine. All of it but `encoder` imports only the standard library."""
