"""What the apps built on Django share. Each adds its own `settings`, `urls` and `seed`."""
