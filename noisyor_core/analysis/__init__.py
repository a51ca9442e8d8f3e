"""Polynomials, twins, gaps, bounds and experiments (Section 4)."""
