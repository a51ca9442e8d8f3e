"""Section 3: blocks, classes, candidates, oracles and the two learners."""
