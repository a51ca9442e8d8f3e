"""One draw, and the frequencies of many."""
