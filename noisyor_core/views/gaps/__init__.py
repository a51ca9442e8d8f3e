"""Polynomials, gaps and good biases."""
