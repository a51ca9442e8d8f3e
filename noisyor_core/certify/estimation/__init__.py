"""Learning when p, the weight, the fan-in or the leak is not given."""
