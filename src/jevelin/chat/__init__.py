"""The chat app's server. It calls only the api."""
