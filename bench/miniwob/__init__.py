"""MiniWoB++, from the Farama Foundation's `miniwob` package. It only measures: nothing may be trained on it."""
