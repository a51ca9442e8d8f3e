"""What we add around the paper's learner: ties, screening, rewiring, estimates and verdicts."""
