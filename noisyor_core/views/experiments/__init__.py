"""Sweeps as charts and sentences."""
