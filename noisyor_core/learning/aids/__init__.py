"""Two steps that the paper does not have: screening for wide tables, rewiring for short ones."""
