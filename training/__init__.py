"""Makes the embedded model's data and weights. The product never imports this."""
