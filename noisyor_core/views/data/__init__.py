"""What was learned from a table."""
