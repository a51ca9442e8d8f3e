"""Learning with free numbers: a bias for each input, and any weights and leaks."""
