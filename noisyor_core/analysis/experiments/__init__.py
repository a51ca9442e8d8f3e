"""The paper's theorems as experiments: learn many times, and count what happens."""
