"""Networks, their blocks, classes and distributions (Sections 2 and 3.1)."""
